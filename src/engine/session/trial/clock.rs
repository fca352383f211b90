//! A trial's own time, and the parts of it in which the participant could not act.

use std::ops::Range;

use crate::base::time::Micros;
use crate::engine::session::Stopwatch;
use crate::engine::session::event::Event;

/// A trial's clock. It stands still during a pause, during an interruption, and from a break in the
/// session until the resume, which counts as a pause. As with a `Stopwatch`, its methods take times
/// on the session's clock.
#[derive(Clone, Debug)]
pub struct TrialClock {
    watch: Stopwatch,
    /// A second stopwatch that stops for pauses, but not for an interruption.
    unpaused: Stopwatch,
    is_interrupted: bool,
    /// The start and end of the latest preview, lockout or warning, on the trial's clock.
    lock: Range<Micros>,
    earlier_locks: Micros,
}

impl TrialClock {
    pub(super) fn start(onset: Micros, preview: Micros) -> TrialClock {
        TrialClock {
            watch: Stopwatch::start(onset),
            unpaused: Stopwatch::start(onset),
            is_interrupted: false,
            lock: Micros::ZERO..preview,
            earlier_locks: Micros::ZERO,
        }
    }

    pub(super) fn follow(&mut self, time: Micros, event: &Event) {
        match event {
            Event::Pause | Event::TrialEnd { .. } => self.unpaused.stop(time),
            Event::Unpause => self.unpaused.go(time),
            Event::TrialResume => {
                self.unpaused.go(time);
                self.is_interrupted = false;
            }
            Event::InterruptionStart => self.is_interrupted = true,
            Event::InterruptionEnd => self.is_interrupted = false,
            _ => return,
        }
        if self.is_interrupted || self.unpaused.is_stopped() {
            self.watch.stop(time);
        } else {
            self.watch.go(time);
        }
    }

    pub(super) fn lock(&mut self, time: Micros, length: Micros) {
        let now = self.read(time);
        self.earlier_locks = self.locked(time);
        self.lock = now..now + length;
    }

    pub fn read(&self, now: Micros) -> Micros {
        self.watch.read(now)
    }

    /// The session time at which the trial's clock will show `clock_time`. `None` while the clock
    /// stands still.
    pub fn when(&self, clock_time: Micros) -> Option<Micros> {
        self.watch.when(clock_time)
    }

    pub(super) fn is_locked(&self, now: Micros) -> bool {
        self.read(now) < self.lock.end
    }

    pub fn unlocks_at(&self) -> Option<Micros> {
        self.when(self.lock.end)
    }

    /// The total time so far for which the board was shown locked.
    pub fn locked(&self, now: Micros) -> Micros {
        let latest = self.read(now).min(self.lock.end) - self.lock.start;
        self.earlier_locks + latest
    }

    pub fn paused(&self, now: Micros) -> Micros {
        self.unpaused.paused(now)
    }

    /// The time spent in interruptions so far, excluding any pause within them.
    pub fn interrupted(&self, now: Micros) -> Micros {
        self.unpaused.read(now) - self.read(now)
    }
}
