//! The player's styling, together with the fonts, pictures and colours that iced draws it with.

use std::collections::BTreeMap;
use std::rc::Rc;

use iced::{Color, Font};

use super::convert::colours;
use super::fonts::{self, FontError};
use super::gallery::Gallery;
use crate::engine::plan::{Plan, Setup, Style};
use crate::player::Styling;
use crate::player::geometry::Size;
use crate::player::palette::Palette;
use crate::study::{Assets, Fault, Location, Protocol};

/// How a screen looks. The default is the researcher's: English, and the light theme.
#[derive(Clone)]
pub struct Look {
    pub styling: Styling,
    pub palette: Palette<Color>,
    pub font: Font,
    /// The screen is made of [`desk`](super::desk) widgets, which keep their size as the window
    /// grows, and take the keyboard's focus themselves.
    pub is_desk: bool,
    files: Rc<LoadedFiles>,
}

/// The fonts and pictures of a whole study.
struct LoadedFiles {
    /// Each font, by the name of its file.
    fonts: BTreeMap<String, Font>,
    gallery: Gallery,
}

/// Refuses a study whose words this computer has no font for. It needs no display.
pub fn check_fonts(protocol: &Protocol) -> Result<(), FontError> {
    Look::of_study(protocol).map(drop)
}

impl Default for Look {
    fn default() -> Look {
        Look::new(&Setup::default(), Assets::default())
    }
}

impl Look {
    /// A look that uses the built-in font, whatever font the study names.
    pub fn new(setup: &Setup, assets: Assets) -> Look {
        Look::with_fonts(setup, assets, BTreeMap::new())
    }

    pub fn desk() -> Look {
        Look {
            is_desk: true,
            ..Look::default()
        }
    }

    /// The look of a study. Fails if this computer has no font for some of any group's words.
    pub fn of_study(protocol: &Protocol) -> Result<Look, FontError> {
        refuse_any(Look::faults_of_study(protocol))?;
        let source = &protocol.source;
        let attached = |name: &str| Some(&**source.attached.get(name)?);
        Look::loaded(&protocol.everything(), source.assets.clone(), attached)
    }

    /// Finds the places in a session file whose words this computer has no font for.
    pub fn faults_of_study(protocol: &Protocol) -> Vec<Fault> {
        let source = &protocol.source;
        let attached = |name: &str| Some(&**source.attached.get(name)?);
        let locate = |character| source.location_of(character);
        missing_characters(&protocol.everything(), attached, locate)
    }

    /// The look of a plan. Fails if this computer has no font for some of its words. `attached`
    /// gives the bytes of a file that the session file names.
    pub fn checked<'a>(
        plan: &Plan,
        assets: Assets,
        attached: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Result<Look, FontError> {
        let look = Look::loaded(plan, assets, &attached)?;
        refuse_any(missing_characters(plan, attached, |_| Location::WholeFile))?;
        Ok(look)
    }

    /// The look of a plan whose words have been checked already.
    pub fn loaded<'a>(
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
        if self.styling.style != *style {
            self.styling.restyle(style);
            *self = Look::of(self.styling.clone(), self.files.clone());
        }
    }

    pub fn gallery(&self) -> &Gallery {
        &self.files.gallery
    }

    fn with_fonts(setup: &Setup, assets: Assets, fonts: BTreeMap<String, Font>) -> Look {
        let picture_sizes = assets.iter().filter_map(|(name, _)| {
            let (width, height) = assets.picture(name)?.size();
            Some((name.clone(), Size::new(width, height)))
        });
        let styling = Styling::new(setup, picture_sizes.collect());
        let gallery = Gallery::new(assets);
        Look::of(styling, Rc::new(LoadedFiles { fonts, gallery }))
    }

    fn of(styling: Styling, files: Rc<LoadedFiles>) -> Look {
        let font_name = styling.appearance.font.as_ref();
        let own_font = font_name.and_then(|name| files.fonts.get(name));
        Look {
            palette: colours(styling.palette()),
            font: own_font.copied().unwrap_or(fonts::USUAL),
            styling,
            is_desk: false,
            files,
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
