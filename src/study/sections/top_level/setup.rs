//! Reads the settings that hold for a whole study: language, appearance, keys and markers.

use super::{APPEARANCE, BINDINGS, KIOSK, LANGUAGE, MARKERS, TEXT};
use crate::engine::plan::{Bindings, Markers, Setup};
use crate::study::reader::{Entries, Section, names};
use crate::study::sections::{appearance, markers, text};
use crate::study::source::Source;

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
