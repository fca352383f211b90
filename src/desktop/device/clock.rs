//! A session's monotonic clock. No duration is taken from the time of day, so setting the
//! computer's clock alters none.

use std::time::{Duration, Instant};

use crate::base::time::Micros;

/// The shortest gap between the clocks that counts as the computer having slept. Smaller gaps arise
/// because the three clocks are not read at quite the same moment.
const SHORTEST_SLEEP: Duration = Duration::from_secs(1);

/// Converts between an `Instant` and the time since a session's start.
pub struct Clock {
    origin: Instant,
    /// The session's time at `origin`: zero, or where a resumed log broke off.
    start: Micros,
    /// The clocks' times at the last check for sleep.
    last_times: ClockTimes,
}

/// One moment, read from three clocks. While the computer sleeps, `Instant` stops on Linux and
/// macOS but runs on under Windows. The other two clocks, one that counts sleep and one that does
/// not, show which has happened.
#[derive(Clone, Copy)]
struct ClockTimes {
    instant: Instant,
    with_sleep: Duration,
    awake: Duration,
}

impl ClockTimes {
    fn now() -> ClockTimes {
        ClockTimes {
            instant: Instant::now(),
            with_sleep: Duration::from_nanos(zeitstempel::now()),
            awake: Duration::from_nanos(zeitstempel::now_awake()),
        }
    }
}

impl Clock {
    pub fn new(origin: Instant, start: Micros) -> Clock {
        Clock {
            origin,
            start,
            last_times: ClockTimes::now(),
        }
    }

    /// Converts an instant to the time since the session's start.
    pub fn at(&self, instant: Instant) -> Micros {
        self.start + instant.saturating_duration_since(self.origin).into()
    }

    /// Converts a time since the session's start to an instant.
    pub fn instant(&self, time: Micros) -> Instant {
        self.origin + Duration::from(time - self.start)
    }

    /// Returns how long the computer has slept since the last call, if it has slept. The session's
    /// clock does not count that time.
    pub fn slept(&mut self) -> Option<Micros> {
        self.slept_until(ClockTimes::now())
    }

    fn slept_until(&mut self, now: ClockTimes) -> Option<Micros> {
        let before = std::mem::replace(&mut self.last_times, now);
        let total = now.with_sleep.saturating_sub(before.with_sleep);
        let awake = now.awake.saturating_sub(before.awake);
        let asleep = total.saturating_sub(awake);
        let sleep_in_instant = (now.instant - before.instant).saturating_sub(awake);
        if sleep_in_instant >= SHORTEST_SLEEP {
            self.origin += sleep_in_instant;
        }
        (asleep >= SHORTEST_SLEEP).then(|| asleep.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleep_is_reported_and_left_out_whether_or_not_the_system_counts_it() {
        let seconds = Duration::from_secs;
        for sleep_in_instant in [0, 600] {
            let mut clock = Clock::new(Instant::now(), Micros::ms(500));
            let first = clock.last_times;
            let before = clock.at(first.instant);
            let woken = ClockTimes {
                instant: first.instant + seconds(2 + sleep_in_instant),
                with_sleep: first.with_sleep + seconds(602),
                awake: first.awake + seconds(2),
            };
            assert_eq!(clock.slept_until(woken), Some(Micros::ms(600_000)));
            assert_eq!(clock.at(woken.instant) - before, Micros::ms(2000));
            assert_eq!(clock.slept_until(woken), None);
        }
    }
}
