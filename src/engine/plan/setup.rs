//! What all the screens of a session share: language, appearance, keys and markers.

use serde::{Deserialize, Serialize};

use super::{Appearance, Bindings, Markers};
use crate::engine::language::{Wordings, Words};

/// The settings that hold for a whole session, whichever block is running.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub language: String,
    pub text: Wordings,
    pub appearance: Appearance,
    pub keys: Bindings,
    pub markers: Markers,
    pub kiosk: bool,
}

impl Setup {
    pub fn words(&self) -> Words {
        Words::new(&self.language, &self.text)
    }
}
