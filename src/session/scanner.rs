//! Whether a scanner is running. Its pulses are presses of a key that a participant may need for an answer.

use crate::time::Micros;

/// Pulses that are further apart than this belong to two runs.
const LONGEST_INTERVAL: Micros = Micros::ms(20_000);
/// What is assumed until a run has sent two.
const USUAL_INTERVAL: Micros = Micros::ms(3000);

/// The pulses of one sitting.
#[derive(Default)]
pub struct Scanner {
    last_pulse: Option<Micros>,
    interval: Option<Micros>,
}

impl Scanner {
    pub fn note_pulse(&mut self, time: Micros) {
        self.interval = self
            .last_pulse
            .map(|last| time - last)
            .filter(|&gap| gap <= LONGEST_INTERVAL);
        self.last_pulse = Some(time);
    }

    pub fn has_pulsed(&self) -> bool {
        self.last_pulse.is_some()
    }

    /// It has stopped once two pulses have failed to come.
    pub fn is_running(&self, time: Micros) -> bool {
        // A stalled window may stamp two pulses almost alike.
        let interval = self
            .interval
            .unwrap_or(USUAL_INTERVAL)
            .max(Micros::ms(2000));
        self.last_pulse
            .is_some_and(|last| time - last < Micros(interval.0 * 5 / 2))
    }
}
