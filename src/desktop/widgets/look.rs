//! A session's language, colours, font and keys, ready for drawing.

use std::collections::BTreeMap;
use std::rc::Rc;

use iced::Font;

use super::fonts::{self, FontError};
use super::gallery::Gallery;
use super::palette::Palette;
use crate::engine::language::Words;
use crate::engine::plan::{Appearance, Bindings, Plan, Setup, Style};
use crate::study::{Assets, Fault, Location, Protocol};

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
        refuse_any(Look::faults_of_study(protocol))?;
        let source = &protocol.source;
        let attached = |name: &str| Some(&**source.attached.get(name)?);
        Look::loaded(&protocol.everything(), source.assets.clone(), attached)
    }

    /// The places in a session file whose words this machine cannot draw.
    pub fn faults_of_study(protocol: &Protocol) -> Vec<Fault> {
        let source = &protocol.source;
        let attached = |name: &str| Some(&**source.attached.get(name)?);
        let locate = |character| source.location_of(character);
        missing_characters(&protocol.everything(), attached, locate)
    }

    /// Refuses a plan whose words this machine cannot draw. `attached` gives a file that the
    /// session file names.
    pub fn checked<'a>(
        plan: &Plan,
        assets: Assets,
        attached: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Result<Look, FontError> {
        let look = Look::loaded(plan, assets, &attached)?;
        refuse_any(missing_characters(plan, attached, |_| Location::WholeFile))?;
        Ok(look)
    }

    fn loaded<'a>(
        plan: &Plan,
        assets: Assets,
        attached: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Result<Look, FontError> {
        let mut loaded = BTreeMap::new();
        for name in plan.fonts() {
            let font = fonts::load(&name, attached(&name).unwrap_or_default())?;
            loaded.insert(name, font);
        }
        Ok(Look::with_fonts(&plan.setup, assets, loaded))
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

fn missing_characters<'a>(
    plan: &Plan,
    attached: impl Fn(&str) -> Option<&'a [u8]>,
    locate: impl Fn(char) -> Location,
) -> Vec<Fault> {
    let own_fonts = Vec::from_iter(plan.fonts().iter().filter_map(|name| attached(name)));
    let mut wording = plan.wording();
    wording.extend(plan.setup.words().all().map(String::from));
    fonts::missing_characters(&own_fonts, wording.iter().map(String::as_str), locate)
}

fn refuse_any(faults: Vec<Fault>) -> Result<(), FontError> {
    if faults.is_empty() {
        Ok(())
    } else {
        Err(FontError::MissingCharacters(faults))
    }
}
