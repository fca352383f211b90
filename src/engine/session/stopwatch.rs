//! A stopwatch, which measures time with the pauses left out.

use super::event::{Event, Record};
use crate::base::time::Micros;

/// A clock that can be stopped. Its methods take the current time on the session's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stopwatch {
    started: Micros,
    stopped_at: Option<Micros>,
    earlier_pauses: Micros,
}

impl Stopwatch {
    pub fn start(now: Micros) -> Stopwatch {
        Stopwatch {
            started: now,
            ..Stopwatch::default()
        }
    }

    pub fn stop(&mut self, now: Micros) {
        self.stopped_at.get_or_insert(now);
    }

    pub fn go(&mut self, now: Micros) {
        self.earlier_pauses = self.paused(now);
        self.stopped_at = None;
    }

    /// Follows a log as the session's own stopwatch does: it stops at a pause, and runs again when
    /// the pause ends or the session is resumed.
    pub fn follow(&mut self, record: &Record) {
        match record.event {
            Event::Pause => self.stop(record.time),
            Event::Unpause | Event::Resume { .. } => self.go(record.time),
            _ => {}
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped_at.is_some()
    }

    pub fn paused(&self, now: Micros) -> Micros {
        self.earlier_pauses + self.stopped_at.map_or(Micros::ZERO, |since| now - since)
    }

    pub fn read(&self, now: Micros) -> Micros {
        now - self.started - self.paused(now)
    }

    /// The session time at which the stopwatch will show `clock_time`. `None` while it is stopped.
    pub fn when(&self, clock_time: Micros) -> Option<Micros> {
        (!self.is_stopped()).then(|| self.started + self.earlier_pauses + clock_time)
    }
}
