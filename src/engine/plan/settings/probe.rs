//! The setting `probe`: a signal during play, which the participant answers with a key.

use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;
use crate::engine::plan::section::section;
use crate::engine::plan::{Binding, NamedKey, TimeRange};

const DEFAULT_WINDOW: Micros = Micros::ms(2000);

section! {
    /// A second task during play.
    struct Probe, macro with_probe_keys {
        /// From a range, each wait is drawn anew, so that no signal can be foreseen. Without this
        /// time there are no signals.
        every: Option<TimeRange> {
            key: "every_s",
            label: "Time between signals (seconds)",
            format: EVERY,
            stored_as: "every_ms",
        }

        /// A tone has 1000 Hz and lasts 100 ms. A flash is a frame around the window for 200 ms.
        signal: ProbeSignal { key: "signal", format: keyword(), default: ProbeSignal::Tone }

        /// The key that the participant presses at each signal.
        key: Binding {
            key: "key",
            label: "Response key",
            format: BINDING,
            default: Binding::Named(NamedKey::Space),
        }

        /// A press within this time after the signal is a hit. The default is 2000 ms, or the
        /// shortest time between signals if that is shorter.
        window: Option<Micros> {
            key: "window_ms",
            label: "Response window (ms)",
            format: Optional(milliseconds(600_000.0)),
            stored_as: "window_ms",
        }
    }
}

keyword_enum! {
    /// The kind of signal that a probe gives.
    ProbeSignal { Tone, Flash }
}

impl Probe {
    /// How long after a signal a press of the key counts as a hit.
    pub fn response_window(&self) -> Micros {
        let shortest_wait = self.every.map_or(DEFAULT_WINDOW, |every| every.least);
        self.window.unwrap_or(DEFAULT_WINDOW.min(shortest_wait))
    }
}
