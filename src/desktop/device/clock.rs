//! A session's monotonic clock. The wall clock is read only for an anchor, so changing it alters no
//! duration.

use std::time::{Duration, Instant};

use crate::base::time::Micros;

/// A shorter gap is no sleep: the three clocks are not read at quite the same moment.
const SHORTEST_SLEEP: Duration = Duration::from_secs(1);

/// Converts between an `Instant` and the time since a session's start.
pub struct Clock {
    origin: Instant,
    /// The session's time at `origin`: zero, or where a resumed log broke off.
    start: Micros,
    /// When it last looked for sleep.
    last_reading: Reading,
}

/// One moment on three clocks. `Instant` stops during a suspend on Linux and macOS and runs on
/// under Windows. The other two tell which.
#[derive(Clone, Copy)]
struct Reading {
    instant: Instant,
    with_sleep: Duration,
    awake: Duration,
}

impl Reading {
    fn now() -> Reading {
        Reading {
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
            last_reading: Reading::now(),
        }
    }

    /// The session's time at that instant.
    pub fn at(&self, instant: Instant) -> Micros {
        self.start + instant.saturating_duration_since(self.origin).into()
    }

    /// The instant at that time of the session.
    pub fn instant(&self, time: Micros) -> Instant {
        self.origin + Duration::from(time - self.start)
    }

    /// How long the computer has slept since the last call, if it has. That time is left out of the
    /// clock.
    pub fn slept(&mut self) -> Option<Micros> {
        self.slept_until(Reading::now())
    }

    fn slept_until(&mut self, now: Reading) -> Option<Micros> {
        let before = std::mem::replace(&mut self.last_reading, now);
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
            let first = clock.last_reading;
            let before = clock.at(first.instant);
            let woken = Reading {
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
