//! A session's language, colours, font and keys, ready for drawing.

use iced::Font;

use super::fonts::{self, FontError};
use super::palette::Palette;
use crate::language::Words;
use crate::protocol::{Appearance, Bindings, Protocol, Setup};

/// How a screen looks and speaks. The default is the researcher's: English, and the light theme.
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
    /// With the built-in font.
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
    pub fn of_study(protocol: &Protocol) -> Result<Look, FontError> {
        let attached = |name: &str| Some(&**protocol.source.attached.get(name)?);
        Look::checked(&protocol.setup, &protocol.wording(), attached)
    }

    /// Refuses a session whose words, or whose own `wording`, this machine cannot draw. `attached`
    /// gives a file that the session file names.
    pub fn checked<'a>(
        setup: &Setup,
        wording: &[String],
        attached: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Result<Look, FontError> {
        let mut look = Look::new(setup);
        if let Some(name) = &setup.appearance.font {
            look.font = fonts::load(name, attached(name).unwrap_or_default())?;
        }
        let own_words = wording.iter().map(String::as_str);
        fonts::check(look.font, look.words.all().chain(own_words))?;
        Ok(look)
    }
}
