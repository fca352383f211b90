//! The state of a trial's second task, in which the participant responds to probes.

use super::Trial;
use crate::base::time::Micros;
use crate::engine::plan::{Probe, ProbeSignal, SessionSeed};
use crate::engine::session::event::Event;

const FLASH: Micros = Micros::ms(200);

/// A trial's probe signals so far, and the wait for the next signal.
#[derive(Clone, Debug, Default)]
pub struct Probes {
    count: u32,
    /// When the wait for the next signal began, on the trial's clock.
    wait_began: Micros,
    /// Whether the wait is over, and the signal is about to begin. Only a running session knows
    /// this.
    is_due: bool,
    /// Whether the latest signal can still be hit or missed.
    is_open: bool,
    /// When the latest signal's response window ends, on the session's clock. A response ends the
    /// window at once.
    window_end: Micros,
    /// When the latest signal's flash ends, on the session's clock.
    flash_end: Micros,
}

impl Probes {
    pub(super) fn new(preview: Micros) -> Probes {
        Probes {
            wait_began: preview,
            ..Probes::default()
        }
    }

    /// Updates the probes with an event. `clock_time` is what the trial's clock shows at `time`.
    pub(super) fn follow(
        &mut self,
        time: Micros,
        clock_time: Micros,
        event: &Event,
        probe: &Probe,
    ) {
        match event {
            Event::Probe { .. } => {
                *self = Probes {
                    count: self.count + 1,
                    wait_began: clock_time,
                    is_due: false,
                    is_open: true,
                    window_end: time + probe.response_window(),
                    flash_end: time + FLASH,
                };
            }
            Event::ProbeResponse { .. } | Event::ProbeMiss => {
                self.is_open = false;
                self.window_end = time;
            }
            // The wait starts again, so that no signal comes just as the board returns.
            _ if event.takes_board_away() => {
                self.wait_began = self.wait_began.max(clock_time);
                self.is_due = false;
                self.is_open = false;
                self.flash_end = time;
            }
            _ => {}
        }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_due(&self) -> bool {
        self.is_due
    }

    /// Whether the latest signal's response window is still running, even if the board has gone.
    pub fn may_be_answered(&self, now: Micros) -> bool {
        now < self.window_end
    }

    /// When the signal that is waiting for a response will count as a miss.
    pub fn missed_at(&self) -> Option<Micros> {
        self.is_open.then_some(self.window_end)
    }
}

impl Trial {
    /// The wait before the next signal. A stored seed must give the same waits in every release, so
    /// this draw must not change.
    pub(in crate::engine::session) fn probe_wait(&self, seed: SessionSeed) -> Option<Micros> {
        let every = self.shown.settings.probe.as_ref()?.every?;
        let trial = self.shown.number.to_string();
        let probe = (self.probes.count + 1).to_string();
        let mut random = seed.random_for(&["probe", &trial, &probe]);
        Some(every.drawn(&mut random).length())
    }

    pub(in crate::engine::session) fn next_probe_at(&self, seed: SessionSeed) -> Option<Micros> {
        if self.probes.is_due || self.is_interruption_coming() {
            return None;
        }
        self.clock
            .when(self.probes.wait_began + self.probe_wait(seed)?)
    }

    /// Ends the wait before the next signal. A tone is heard even if the board goes just before it,
    /// so from now on a press of the probe's key is taken for a response.
    pub(in crate::engine::session) fn await_signal(&mut self, time: Micros) {
        self.probes.is_due = true;
        if let Some(probe) = &self.shown.settings.probe
            && probe.signal == ProbeSignal::Tone
            && !self.probes.is_open
        {
            self.probes.window_end = time + probe.response_window();
        }
    }

    pub fn probe_signal(&self) -> Option<ProbeSignal> {
        Some(self.shown.settings.probe.as_ref()?.signal)
    }

    pub fn is_flashing(&self, now: Micros) -> bool {
        let is_signalling = self.probes.is_due || now < self.probes.flash_end;
        is_signalling && self.probe_signal() == Some(ProbeSignal::Flash)
    }

    /// When the flash that is showing will end. `None` until the frame that shows it has been
    /// timed.
    pub fn flash_ends_at(&self, now: Micros) -> Option<Micros> {
        let end = self.probes.flash_end;
        (self.is_flashing(now) && now < end).then_some(end)
    }
}
