//! The player's clock on the desktop, which also notices when the computer has slept.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::base::time::Timestamp;
use crate::data::wall_time;
use crate::player::host::{Clock, Sleep};
use crate::player::time::HostTime;

/// The instant from which the player's times are counted. It is read when the first is needed,
/// which is before the window opens.
static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The shortest gap between the clocks that counts as the computer having slept. Smaller gaps arise
/// because the three clocks are not read at quite the same moment.
const SHORTEST_SLEEP: Duration = Duration::from_secs(1);

/// The system's monotonic clock and its wall clock.
pub struct SystemClock {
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

impl From<Instant> for HostTime {
    fn from(instant: Instant) -> HostTime {
        HostTime(instant.saturating_duration_since(*ORIGIN))
    }
}

impl From<HostTime> for Instant {
    fn from(HostTime(since_origin): HostTime) -> Instant {
        *ORIGIN + since_origin
    }
}

impl SystemClock {
    pub fn boxed() -> Box<dyn Clock> {
        Box::new(SystemClock {
            last_times: ClockTimes::now(),
        })
    }

    fn sleep_until(&mut self, now: ClockTimes) -> Option<Sleep> {
        let before = std::mem::replace(&mut self.last_times, now);
        let total = now.with_sleep.saturating_sub(before.with_sleep);
        let awake = now.awake.saturating_sub(before.awake);
        let asleep = total.saturating_sub(awake);
        let counted = (now.instant - before.instant).saturating_sub(awake);
        (asleep >= SHORTEST_SLEEP).then(|| Sleep {
            length: asleep.into(),
            counted: if counted >= SHORTEST_SLEEP {
                counted
            } else {
                Duration::ZERO
            },
        })
    }
}

impl Clock for SystemClock {
    fn now(&self) -> HostTime {
        Instant::now().into()
    }

    fn wall_time(&self) -> Timestamp {
        wall_time()
    }

    fn take_sleep(&mut self) -> Option<Sleep> {
        self.sleep_until(ClockTimes::now())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::time::Micros;

    #[test]
    fn a_sleep_is_reported_once_with_how_much_of_it_the_system_has_counted() {
        let seconds = Duration::from_secs;
        for counted in [0, 600].map(seconds) {
            let first = ClockTimes::now();
            let mut clock = SystemClock { last_times: first };
            let woken = ClockTimes {
                instant: first.instant + seconds(2) + counted,
                with_sleep: first.with_sleep + seconds(602),
                awake: first.awake + seconds(2),
            };
            let length = Micros::ms(600_000);
            assert_eq!(clock.sleep_until(woken), Some(Sleep { length, counted }));
            assert_eq!(clock.sleep_until(woken), None);
        }
    }
}
