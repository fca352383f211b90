//! The colours that a study can give its pieces.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A colour in sRGB, as its red, green and blue bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Colour(pub [u8; 3]);

/// A colour that a session file may call by its name, with the letter that a ball of it shows.
pub struct NamedColour {
    pub name: &'static str,
    pub letter: char,
    pub colour: Colour,
}

const fn named(name: &'static str, letter: char, hex: u32) -> NamedColour {
    let [_, red, green, blue] = hex.to_be_bytes();
    let colour = Colour([red, green, blue]);
    NamedColour {
        name,
        letter,
        colour,
    }
}

/// The first five are the usual colours of London's balls, which differ in lightness too.
pub const NAMED_COLOURS: [NamedColour; 8] = [
    named("red", 'R', 0xD02B20),
    named("green", 'G', 0x4CC37A),
    named("blue", 'B', 0x1F5FC8),
    named("yellow", 'Y', 0xF0E442),
    named("purple", 'P', 0xB57EDC),
    named("orange", 'O', 0xE69F00),
    named("white", 'W', 0xFFFFFF),
    named("black", 'K', 0x202020),
];

impl Colour {
    pub fn named(self) -> Option<&'static NamedColour> {
        NAMED_COLOURS.iter().find(|known| known.colour == self)
    }
}

impl FromStr for Colour {
    type Err = ();

    /// Reads a name such as `red`, or a code such as `#0072B2`.
    fn from_str(text: &str) -> Result<Colour, ()> {
        let text = text.trim();
        let mut known = NAMED_COLOURS.iter();
        if let Some(known) = known.find(|known| known.name.eq_ignore_ascii_case(text)) {
            return Ok(known.colour);
        }
        let digits = text.strip_prefix('#').ok_or(())?;
        if digits.len() != 6 || digits.starts_with('+') {
            return Err(());
        }
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).or(Err(()))?.to_be_bytes();
        Ok(Colour([red, green, blue]))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Colour([red, green, blue]) = self;
        match self.named() {
            Some(known) => f.write_str(known.name),
            None => write!(f, "#{red:02X}{green:02X}{blue:02X}"),
        }
    }
}
