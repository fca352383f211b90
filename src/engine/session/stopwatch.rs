//! Time with the pauses left out.

use super::event::{Event, Record};
use crate::base::time::Micros;

/// A clock that can be stopped. It is read and set with times of the session.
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

    /// Runs as a session's own watch does: it stops for a pause, and a resume ends that too.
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

    /// When it will show `reading`, unless it is stopped.
    pub fn when(&self, reading: Micros) -> Option<Micros> {
        (!self.is_stopped()).then(|| self.started + self.earlier_pauses + reading)
    }
}
