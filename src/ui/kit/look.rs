//! A session's language, colours, font and keys, ready for drawing.

use iced::Font;

use super::fonts;
use super::palette::Palette;
use crate::error::Result;
use crate::language::Words;
use crate::protocol::{Appearance, Bindings, Protocol, Setup};

pub struct Look {
    pub words: Words,
    pub is_right_to_left: bool,
    pub palette: Palette,
    pub font: Font,
    pub appearance: Appearance,
    pub keys: Bindings,
}

impl Default for Look {
    fn default() -> Look {
        Look::new(&Setup::default())
    }
}

impl Look {
    pub fn new(setup: &Setup) -> Look {
        let words = setup.words();
        Look {
            is_right_to_left: words.is_right_to_left(),
            words,
            palette: Palette::of(setup.appearance.theme),
            font: fonts::USUAL,
            appearance: setup.appearance.clone(),
            keys: setup.keys.clone(),
        }
    }

    /// Checked for the words of every group.
    pub fn of_study(protocol: &Protocol) -> Result<Look> {
        let attached = |name: &str| protocol.source.attached.get(name).map(|bytes| &**bytes);
        Look::checked(&protocol.setup, &protocol.wording(), attached)
    }

    /// Refuses a session whose words, or whose own `wording`, this machine cannot draw.
    pub fn checked<'a>(
        setup: &Setup,
        wording: &[String],
        file: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Result<Look> {
        let own_font = setup
            .appearance
            .font
            .as_ref()
            .map(|name| fonts::load(name, file(name).unwrap_or_default()));
        let look = Look {
            font: own_font.transpose()?.unwrap_or(fonts::USUAL),
            ..Look::new(setup)
        };
        fonts::check(
            look.font,
            look.words.all().chain(wording.iter().map(String::as_str)),
        )?;
        Ok(look)
    }
}
