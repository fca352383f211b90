//! Reads the setting `probe`: a signal during play, which the participant answers with a key.

use crate::engine::plan::{Probe, with_probe_keys};
use crate::study::reader::format::{
    Format, Jittered, Optional, OrOff, keyword, milliseconds, seconds,
};
use crate::study::reader::{Entries, Overrides, Section, TableKind, impl_section, names};
use crate::study::sections::bindings::BINDING;

pub const KIND: TableKind = TableKind {
    shorthand: &["every_s"],
    ..TableKind::new("probe", || Probe::KEYS.to_vec())
};

with_probe_keys!(impl_section);

/// Signals are at least half a second apart. Flashes must stay under three a second, for the safety
/// of people with photosensitive epilepsy.
const EVERY: OrOff<Jittered> = OrOff(Jittered(seconds(0.5)));

/// Reads `probe`. A table overrides only the keys that it names, and a single value sets `every_s`.
pub fn read(parent: Entries, key: &str) -> Option<Overrides<Probe>> {
    if !parent.node(key)?.is_table() {
        let every = parent.read_shorthand(key, &KIND, |node| EVERY.read(node))?;
        return Some(Overrides::of(move |own: &mut Probe| own.every = every));
    }
    let entries = parent.table(key, &names(&[Probe::KEYS]))?;
    Some(Probe::overrides(entries))
}
