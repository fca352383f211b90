//! What a whole study shares: language, appearance, keys and markers.

use serde::{Deserialize, Serialize};

use super::appearance::{self, Appearance};
use super::bindings::Bindings;
use super::markers::{self, Markers};
use super::study::{APPEARANCE, BINDINGS, KIOSK, LANGUAGE, MARKERS, TEXT};
use super::text;
use crate::engine::language::{Wordings, Words};
use crate::study::reader::{Entries, Section, names};
use crate::study::source::Source;

/// All of a session that is not its blocks or its questions.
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

pub fn read(top: Entries, source: &mut Source) -> Setup {
    let mut setup = Setup {
        language: top.get(&LANGUAGE),
        text: text::read(top, TEXT.name, source).unwrap_or_default(),
        keys: Bindings::read_under(top, BINDINGS.name),
        kiosk: top.get(&KIOSK),
        ..Setup::default()
    };
    if let Some(overrides) = appearance::read(top, APPEARANCE.name, source) {
        setup.appearance = overrides.over(&setup.appearance);
    }
    if let Some(entries) = top.table(MARKERS.name, &names(&[Markers::KEYS])) {
        setup.markers = markers::read(entries);
    }
    setup
}
