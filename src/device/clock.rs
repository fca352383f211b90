//! A session's monotonic clock. The wall clock is read only for an anchor, so changing it alters no duration.

use std::time::{Duration, Instant};

use crate::time::Micros;

/// The three clocks are not read at quite the same moment.
const SHORTEST_SLEEP: Duration = Duration::from_secs(1);

pub struct Clock {
    origin: Instant,
    /// The session's time at `origin`: zero, or where a resumed log broke off.
    start: Micros,
    checked: Reading,
}

/// `Instant` stops during a suspend on Linux and macOS and runs on under Windows. The other two tell which.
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
            checked: Reading::now(),
        }
    }

    pub fn at(&self, instant: Instant) -> Micros {
        self.start + instant.saturating_duration_since(self.origin).into()
    }

    pub fn instant(&self, time: Micros) -> Instant {
        self.origin + Duration::from(time - self.start)
    }

    /// How long the computer has slept since the last call, if it has. That time is left out of the clock.
    pub fn slept(&mut self) -> Option<Micros> {
        self.slept_until(Reading::now())
    }

    fn slept_until(&mut self, now: Reading) -> Option<Micros> {
        let before = std::mem::replace(&mut self.checked, now);
        let awake = now.awake.saturating_sub(before.awake);
        let asleep = now
            .with_sleep
            .saturating_sub(before.with_sleep)
            .saturating_sub(awake);
        let counted = (now.instant - before.instant).saturating_sub(awake);
        if counted >= SHORTEST_SLEEP {
            self.origin += counted;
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
        for counted in [0, 600] {
            let mut clock = Clock::new(Instant::now(), Micros::ms(500));
            let Reading {
                instant,
                with_sleep,
                awake,
            } = clock.checked;
            let before = clock.at(instant);
            let woken = Reading {
                instant: instant + seconds(2 + counted),
                with_sleep: with_sleep + seconds(602),
                awake: awake + seconds(2),
            };
            assert_eq!(clock.slept_until(woken), Some(Micros::ms(600_000)));
            assert_eq!(clock.at(woken.instant) - before, Micros::ms(2000));
            assert_eq!(clock.slept_until(woken), None);
        }
    }
}
