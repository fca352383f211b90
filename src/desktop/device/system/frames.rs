//! What the systems' reports of a frame's time have in common.

use std::time::{Duration, Instant};

use super::SystemResult;
use crate::engine::session::event::OnsetSource;

/// How long the window waits for a report. A frame of a hidden window may never get one.
const PATIENCE: Duration = Duration::from_millis(100);

/// A system's promise to report when one frame reaches the screen.
pub struct FrameReport {
    pub source: OnsetSource,
    /// Waits for the report, but not past the given time. It is called once the display server has
    /// taken the frame.
    pub wait: Box<dyn FnOnce(Instant) -> SystemResult<Instant>>,
}

impl FrameReport {
    /// Returns when the frame reached the screen, if the system reports a time that can be true.
    /// `sent` is when the program began to hand the frame over.
    pub fn time_shown(self, sent: Instant) -> Option<Instant> {
        let shown = (self.wait)(Instant::now() + PATIENCE).ok()?;
        (sent..=Instant::now()).contains(&shown).then_some(shown)
    }
}

/// Converts a past reading of one of Linux's clocks.
#[cfg(target_os = "linux")]
pub fn instant_of(reading: Duration, clock: rustix::time::ClockId) -> SystemResult<Instant> {
    let now = Duration::try_from(rustix::time::clock_gettime(clock))?;
    let instant = now
        .checked_sub(reading)
        .and_then(|age| Instant::now().checked_sub(age));
    Ok(instant.ok_or("the time is on another clock")?)
}

/// Waits until a display server's socket has something to read.
#[cfg(target_os = "linux")]
pub fn wait_for_data(socket: impl std::os::fd::AsFd, until: Instant) -> SystemResult<()> {
    use rustix::event::{PollFd, PollFlags, poll};

    let time_left = until.saturating_duration_since(Instant::now()).try_into()?;
    match poll(&mut [PollFd::new(&socket, PollFlags::IN)], Some(&time_left))? {
        0 => Err("no report has come".into()),
        _ => Ok(()),
    }
}

/// The time from `now` to the display's next refresh, given the time of any one refresh and the
/// time between two. All are in the ticks of one counter.
#[cfg(any(windows, test))]
pub fn ticks_to_next_refresh(now: i64, refresh: i64, period: i64) -> Option<i64> {
    refresh.wrapping_sub(now).checked_rem_euclid(period)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reported_time_is_used_only_if_it_lies_between_the_sending_and_the_report() {
        let sent = Instant::now();
        let hour = Duration::from_secs(3600);
        let believed = |shown: Instant, sent| {
            let source = OnsetSource::X11Present;
            let wait = Box::new(move |_| Ok(shown));
            FrameReport { source, wait }.time_shown(sent)
        };
        assert_eq!(believed(sent, sent), Some(sent));
        assert_eq!(believed(sent + hour, sent), None);
        assert_eq!(believed(sent, sent + hour), None);
    }

    #[test]
    fn the_next_refresh_is_found_from_an_earlier_or_a_later_one() {
        assert_eq!(ticks_to_next_refresh(1010, 1000, 160), Some(150));
        assert_eq!(ticks_to_next_refresh(1010, 1160, 160), Some(150));
        assert_eq!(ticks_to_next_refresh(1010, 1320, 160), Some(150));
        assert_eq!(ticks_to_next_refresh(1010, 0, 0), None);
    }
}
