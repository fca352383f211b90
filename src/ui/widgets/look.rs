//! A session's language, colours, font and keys, ready for drawing.

use std::collections::BTreeMap;
use std::rc::Rc;

use iced::Font;

use super::fonts::{self, FontError};
use super::gallery::Gallery;
use super::palette::Palette;
use crate::language::Words;
use crate::protocol::{Appearance, Assets, Bindings, Plan, Protocol, Setup, Style};

/// How a screen looks and speaks. The default is the researcher's: English, and the light theme.
#[derive(Clone)]
pub struct Look {
    pub words: Words,
    pub is_right_to_left: bool,
    pub palette: Palette,
    pub font: Font,
    pub appearance: Appearance,
    pub keys: Bindings,
    /// What the current group, block or trial has changed.
    pub style: Style,
    /// It is made of [`desk`](super::desk) widgets, which keep their size and take the focus.
    pub is_desk: bool,
    study: Rc<StudyLook>,
}

/// What every style of a study starts from.
struct StudyLook {
    words: Words,
    appearance: Appearance,
    keys: Bindings,
    /// By the names of their files.
    fonts: BTreeMap<String, Font>,
    gallery: Gallery,
}

impl Default for Look {
    fn default() -> Look {
        Look::new(&Setup::default(), Assets::default())
    }
}

impl Look {
    /// With the built-in font.
    pub fn new(setup: &Setup, assets: Assets) -> Look {
        Look::with_fonts(setup, assets, BTreeMap::new())
    }

    pub fn desk() -> Look {
        Look {
            is_desk: true,
            ..Look::default()
        }
    }

    /// Checked for the words of every group.
    pub fn of_study(protocol: &Protocol) -> Result<Look, FontError> {
        let source = &protocol.source;
        let attached = |name: &str| Some(&**source.attached.get(name)?);
        Look::checked(&protocol.everything(), source.assets.clone(), attached)
    }

    /// Refuses a plan whose words this machine cannot draw. `attached` gives a file that the
    /// session file names.
    pub fn checked<'a>(
        plan: &Plan,
        assets: Assets,
        attached: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Result<Look, FontError> {
        let mut loaded = BTreeMap::new();
        for name in plan.fonts() {
            let font = fonts::load(&name, attached(&name).unwrap_or_default())?;
            loaded.insert(name, font);
        }
        let look = Look::with_fonts(&plan.setup, assets, loaded);
        let wording = plan.wording();
        let own_words = wording.iter().map(String::as_str);
        // Any font that has been loaded fills in for the others, so one check serves them all.
        fonts::check(look.font, look.words.all().chain(own_words))?;
        Ok(look)
    }

    pub fn restyle(&mut self, style: &Style) {
        if self.style != *style {
            *self = Look::styled(self.study.clone(), style.clone());
        }
    }

    pub fn gallery(&self) -> &Gallery {
        &self.study.gallery
    }

    fn with_fonts(setup: &Setup, assets: Assets, fonts: BTreeMap<String, Font>) -> Look {
        let study = StudyLook {
            words: setup.words(),
            appearance: setup.appearance.clone(),
            keys: setup.keys.clone(),
            fonts,
            gallery: Gallery::new(assets),
        };
        Look::styled(Rc::new(study), Style::default())
    }

    fn styled(study: Rc<StudyLook>, style: Style) -> Look {
        let words = study.words.restyled(style.guise(), &style.text);
        let appearance = style.appearance.as_ref().unwrap_or(&study.appearance);
        let own_font = appearance
            .font
            .as_ref()
            .and_then(|name| study.fonts.get(name));
        Look {
            is_right_to_left: words.is_right_to_left(),
            words,
            palette: Palette::of(appearance.theme),
            font: own_font.copied().unwrap_or(fonts::USUAL),
            appearance: appearance.clone(),
            keys: study.keys.clone(),
            style,
            is_desk: false,
            study,
        }
    }
}
