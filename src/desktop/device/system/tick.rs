//! Times an event from its "tick": the whole millisecond with which an X server or a Wayland
//! compositor stamps it.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::desktop::device::Moment;
use crate::engine::session::event::StampSource;

pub const TICK_US: i64 = 1000;

/// How long an event takes to arrive from the display server when nothing delays it.
const TRANSIT_US: i64 = 150;

/// The ages that an event can plausibly have. An event that seems more than a minute old was
/// stamped by a different clock.
const BELIEVABLE_US: Range<i64> = 0..60_000_000;

/// The log's names for a display server's two sources of times: the listening thread's clock, and
/// the server's own tick.
pub struct Sources {
    pub thread: StampSource,
    pub tick: StampSource,
}

/// Returns how many microseconds have passed since `tick` began, given the current time on the same
/// clock. Ticks wrap round every 49 days.
pub fn age_us(tick: u32, clock: Duration) -> i64 {
    let whole_ticks = (clock.as_millis() as u32).wrapping_sub(tick) as i32;
    let within_tick_us = i64::from(clock.subsec_micros()) % TICK_US;
    i64::from(whole_ticks) * TICK_US + within_tick_us
}

/// Chooses the best time for an event. The time of receipt is the more precise, unless the event
/// was delayed past the end of its tick, in which case the middle of the tick is used. If the
/// tick's age is implausible, nothing shows whether the event was delayed, and the time counts as
/// no better than the window's.
pub fn moment(received: Instant, age_us: i64, sources: &Sources) -> Moment {
    if !BELIEVABLE_US.contains(&age_us) {
        return Moment::in_window(received);
    }
    if age_us < TICK_US + TRANSIT_US {
        return Moment::new(received, sources.thread);
    }
    let since_mid_tick = Duration::from_micros(age_us.abs_diff(TICK_US / 2));
    match received.checked_sub(since_mid_tick) {
        Some(mid_tick) => Moment::new(mid_tick, sources.tick),
        None => Moment::in_window(received),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCES: Sources = Sources {
        thread: StampSource::Wayland,
        tick: StampSource::WaylandCompositor,
    };

    #[test]
    fn a_late_event_is_placed_in_the_middle_of_its_millisecond_even_when_the_counter_wraps() {
        let origin = Instant::now();
        let at = |us| origin + Duration::from_micros(us);
        let clock_at = |us| Duration::from_millis(u64::from(u32::MAX) - 4) + (at(us) - origin);
        let timed = |tick, us| moment(at(us), age_us(tick, clock_at(us)), &SOURCES);
        assert_eq!(timed(5, 10_700), Moment::new(at(10_700), SOURCES.thread));
        assert_eq!(timed(5, 210_000), Moment::new(at(10_500), SOURCES.tick));
    }

    #[test]
    fn a_tick_of_an_unknown_clock_gives_no_better_time_than_the_window_has() {
        let received = Instant::now();
        let clock = Duration::from_secs(5000);
        for tick in [0, 4_000_000, 5_000_001] {
            let timed = moment(received, age_us(tick, clock), &SOURCES);
            assert_eq!(timed, Moment::in_window(received));
        }
    }
}
