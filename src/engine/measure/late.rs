//! Which of a session's times a stall may have made late.

use crate::base::time::Micros;
use crate::engine::session::Stopwatch;
use crate::engine::session::event::{Event, Record};

/// The `late_time` events of a log so far.
#[derive(Clone, Debug, Default)]
pub struct LateTimes {
    /// A simulation, an import and data format 1 cannot tell.
    is_watched: bool,
    /// Oldest first.
    times: Vec<LateTime>,
    /// The session's, which stops for pauses.
    watch: Stopwatch,
}

#[derive(Clone, Copy, Debug)]
struct LateTime {
    time: Micros,
    /// What the watch showed then.
    reading: Micros,
    by: Micros,
}

/// The most by which a row's times may be wrong: zero if no stall touched them, and `None` if
/// nothing watched for stalls.
pub type Lateness = Option<Micros>;

/// The cell of a `maybe_late` column.
pub fn is_late(lateness: Lateness) -> Option<bool> {
    lateness.map(|by| by > Micros::ZERO)
}

/// A time as it enters the scores. `None` if a stall may have made it wrong by more than a tenth.
pub fn if_reliable(time: Micros, lateness: Lateness) -> Option<Micros> {
    let error = lateness.unwrap_or_default();
    (error == Micros::ZERO || error.0.saturating_mul(10) <= time.0).then_some(time)
}

impl LateTimes {
    pub fn apply(&mut self, record: &Record) {
        self.watch.follow(record);
        match record.event {
            // Only a window that watches for stalls logs this.
            Event::Computer(_) => self.is_watched = true,
            Event::LateTime { by_ms } => self.times.push(LateTime {
                time: record.time,
                reading: self.watch.read(record.time),
                by: by_ms,
            }),
            _ => {}
        }
    }

    pub fn count(&self) -> Option<usize> {
        self.is_watched.then_some(self.times.len())
    }

    /// Of the times from `start` on.
    pub fn since(&self, start: Micros) -> Lateness {
        self.worst(|late| late.time >= start)
    }

    /// Of the times in a span up to `end`, whose `length` leaves out pauses.
    pub fn during(&self, length: Micros, end: Micros) -> Lateness {
        let start = self.watch.read(end) - length;
        self.worst(|late| late.reading >= start)
    }

    /// Of one time.
    pub fn at(&self, moment: Micros) -> Lateness {
        self.worst(|late| late.time == moment)
    }

    fn worst(&self, is_used: impl Fn(&LateTime) -> bool) -> Lateness {
        let used = self.times.iter().filter(|late| is_used(late));
        let worst = used.map(|late| late.by).max();
        self.is_watched.then(|| worst.unwrap_or(Micros::ZERO))
    }
}
