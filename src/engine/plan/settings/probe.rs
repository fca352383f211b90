//! The setting `probe`: a signal during play, which the participant answers with a key.

use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;
use crate::engine::plan::section::section;
use crate::engine::plan::{Binding, NamedKey, TimeRange};

const DEFAULT_WINDOW: Micros = Micros::ms(2000);

section! {
    /// A second task during play.
    struct Probe, macro with_probe_keys {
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

impl Probe {
    /// How long a signal can be answered.
    pub fn response_window(&self) -> Micros {
        let shortest_wait = self.every.map_or(DEFAULT_WINDOW, |every| every.least);
        self.window.unwrap_or(DEFAULT_WINDOW.min(shortest_wait))
    }
}
