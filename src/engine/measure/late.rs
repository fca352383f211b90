//! Tracks which of a session's times may be late because the program stalled.

use crate::base::time::Micros;
use crate::engine::session::Stopwatch;
use crate::engine::session::event::{Event, Record};

/// The `late_time` events of a log so far.
#[derive(Clone, Debug, Default)]
pub struct LateTimes {
    /// Whether the session watched for stalls. Simulations, imports and sessions of data format 1
    /// did not.
    is_watched: bool,
    /// Every late time so far, oldest first.
    times: Vec<LateTime>,
    /// The session's stopwatch, which stops during pauses.
    watch: Stopwatch,
}

#[derive(Clone, Copy, Debug)]
struct LateTime {
    time: Micros,
    /// What the session's stopwatch showed at that time.
    watch_time: Micros,
    by: Micros,
}

/// The most by which a row's times may be wrong: zero if no stall touched them, and `None` if
/// nothing watched for stalls.
pub type Lateness = Option<Micros>;

/// The value of a `maybe_late` column.
pub fn is_late(lateness: Lateness) -> Option<bool> {
    lateness.map(|by| by > Micros::ZERO)
}

/// Returns a time if it is reliable enough to enter the scores. `None` if a stall may have made it
/// wrong by more than a tenth.
pub fn if_reliable(time: Micros, lateness: Lateness) -> Option<Micros> {
    let error = lateness.unwrap_or_default();
    (error == Micros::ZERO || error.0.saturating_mul(10) <= time.0).then_some(time)
}

impl LateTimes {
    pub fn apply(&mut self, record: &Record) {
        self.watch.follow(record);
        match record.event {
            // Only a window that watches for stalls logs the `computer` event.
            Event::Computer(_) => self.is_watched = true,
            Event::LateTime { by_ms } => self.times.push(LateTime {
                time: record.time,
                watch_time: self.watch.read(record.time),
                by: by_ms,
            }),
            _ => {}
        }
    }

    pub fn count(&self) -> Option<usize> {
        self.is_watched.then_some(self.times.len())
    }

    /// The worst lateness of any time from `start` on.
    pub fn since(&self, start: Micros) -> Lateness {
        self.worst(|late| late.time >= start)
    }

    /// The worst lateness of any time in the span that ends at `end`. The span's `length` does not
    /// include pauses.
    pub fn during(&self, length: Micros, end: Micros) -> Lateness {
        let start = self.watch.read(end) - length;
        self.worst(|late| late.watch_time >= start)
    }

    /// The lateness of the events that were logged at exactly this time.
    pub fn at(&self, moment: Micros) -> Lateness {
        self.worst(|late| late.time == moment)
    }

    fn worst(&self, is_used: impl Fn(&LateTime) -> bool) -> Lateness {
        let used = self.times.iter().filter(|late| is_used(late));
        let worst = used.map(|late| late.by).max();
        self.is_watched.then(|| worst.unwrap_or(Micros::ZERO))
    }
}
