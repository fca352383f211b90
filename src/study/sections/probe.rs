//! The setting `probe`: a signal during play, which the participant answers with a key.

use super::bindings::{BINDING, Binding, NamedKey};
use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;
use crate::study::TimeRange;
use crate::study::reader::format::{
    Format, Jittered, Optional, OrOff, keyword, milliseconds, seconds,
};
use crate::study::reader::{Entries, Overrides, Section, TableKind, names, section};

const USUAL_WINDOW: Micros = Micros::ms(2000);

pub const KIND: TableKind = TableKind {
    shorthand: &["every_s"],
    ..TableKind::new("probe", || Probe::KEYS.to_vec())
};

section! {
    /// A second task during play.
    Probe {
        /// From one signal to the next. A range is drawn anew for each, so that none can be
        /// foreseen. Without it there are none.
        every: Option<TimeRange> { key: "every_s", format: EVERY, stored_as: "every_ms" }

        /// A tone of 1000 Hz for 100 ms, or a frame around the window for 200 ms.
        signal: ProbeSignal { key: "signal", format: keyword(), default: ProbeSignal::Tone }

        /// The key that answers it.
        key: Binding { key: "key", format: BINDING, default: Binding::Named(NamedKey::Space) }

        /// A press within so long is a hit. By default it is 2000, or the least of `every_s` if
        /// that is shorter.
        window: Option<Micros> {
            key: "window_ms",
            format: Optional(milliseconds(600_000.0)),
            stored_as: "window_ms",
        }
    }
}

keyword_enum! {
    /// What a probe is.
    ProbeSignal { Tone, Flash }
}

/// Flashes must stay under three a second, for people with photosensitive epilepsy.
const EVERY: OrOff<Jittered> = OrOff(Jittered(seconds(0.5)));

impl Probe {
    /// How long a signal can be answered.
    pub fn response_window(&self) -> Micros {
        let shortest_wait = self.every.map_or(USUAL_WINDOW, |every| every.least);
        self.window.unwrap_or(USUAL_WINDOW.min(shortest_wait))
    }
}

/// A table changes the keys that it names. A lone value is `every_s`.
pub fn read(parent: Entries, key: &str) -> Option<Overrides<Probe>> {
    if !parent.node(key)?.is_table() {
        let every = parent.read_shorthand(key, &KIND, |node| EVERY.read(node))?;
        return Some(Overrides::of(move |own: &mut Probe| own.every = every));
    }
    let entries = parent.table(key, &names(&[Probe::KEYS]))?;
    Some(Probe::overrides(entries))
}
