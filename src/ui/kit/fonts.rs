//! The font of a session, and whether this machine can draw its text.

use std::collections::BTreeSet;
use std::sync::PoisonError;

use iced::Font;
use iced::advanced::graphics::text::{cosmic_text, font_system, to_attributes};

use crate::error::{Error, Result};

/// It is built in, and covers Latin, Greek and Cyrillic. The system's fonts fill in the rest.
pub const USUAL: Font = Font::with_name("Fira Sans");

pub fn load(name: &str, bytes: &[u8]) -> Result<Font> {
    let mut own = cosmic_text::fontdb::Database::new();
    own.load_font_data(bytes.to_vec());
    let face = own.faces().next().filter(|face| !face.families.is_empty());
    let family = face.ok_or_else(|| Error::Input(format!("the font {name} is missing or damaged")))?.families
        [0]
    .0
    .clone();
    font_system().write().unwrap_or_else(PoisonError::into_inner).load_font(bytes.to_vec().into());
    Ok(Font::with_name(family.leak()))
}

pub fn check<'a>(font: Font, texts: impl Iterator<Item = &'a str>) -> Result<()> {
    let unusual: BTreeSet<char> =
        texts.flat_map(str::chars).filter(|c| !c.is_ascii() && !c.is_whitespace()).collect();
    let missing: Vec<char> =
        unusual.into_iter().filter(|&character| !can_draw(font, character)).take(5).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let codes =
        Vec::from_iter(missing.iter().map(|&character| format!("{character} (U+{:04X})", character as u32)));
    Err(Error::Failure(format!(
        "this machine has no font for some of the session's text, such as {}. Install one (the Noto fonts cover most \
         scripts), or name a font file with `font` under [appearance]",
        codes.join(", ")
    )))
}

fn can_draw(font: Font, character: char) -> bool {
    let mut system = font_system().write().unwrap_or_else(PoisonError::into_inner);
    let attributes = cosmic_text::AttrsList::new(&to_attributes(font));
    let line = cosmic_text::ShapeLine::new(
        system.raw(),
        &character.to_string(),
        &attributes,
        cosmic_text::Shaping::Advanced,
        4,
    );
    line.spans
        .iter()
        .flat_map(|span| &span.words)
        .flat_map(|word| &word.glyphs)
        .all(|glyph| glyph.glyph_id != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_no_font_has_is_named() {
        assert!(check(USUAL, ["Größe, żółć, ığ, Привет…"].into_iter()).is_ok());
        assert!(check(USUAL, ["a \u{50000}"].into_iter()).unwrap_err().to_string().contains("U+50000"));
        assert!(load("own.ttf", b"\0\x01\0\0 cut short").unwrap_err().to_string().contains("own.ttf"));
    }
}
