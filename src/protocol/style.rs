//! What a group, a block or a trial may change about how its screens look.

use serde::{Deserialize, Serialize};

use super::{Appearance, Settings};
use crate::language::Wordings;

/// The settings that hold for pages and questions as well as for boards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Style {
    /// `None` is the study's own.
    pub appearance: Option<Appearance>,
    /// On top of the study's own.
    pub text: Wordings,
    pub pause_button: bool,
    pub show_pointer: bool,
}

impl Default for Style {
    fn default() -> Style {
        Settings::default().style()
    }
}

impl Settings {
    pub fn style(&self) -> Style {
        Style {
            appearance: self.appearance.clone(),
            text: self.text.clone(),
            pause_button: self.pause_button,
            show_pointer: self.show_pointer,
        }
    }
}

impl Style {
    pub fn font(&self) -> Option<&String> {
        self.appearance.as_ref()?.font.as_ref()
    }

    pub fn wording(&self) -> impl Iterator<Item = String> {
        let forms = self.text.values().flat_map(|wording| wording.forms());
        forms.map(String::from)
    }
}
