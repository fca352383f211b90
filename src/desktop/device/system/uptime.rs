//! Times an event from macOS's stamp on it, which counts the seconds since the computer started.

use std::time::{Duration, Instant};

use crate::desktop::device::Moment;
use crate::engine::session::event::StampSource;

/// An event that seems older than this has no stamp, or one from another clock. Software that makes
/// up events, such as a remote desktop, gives them such stamps.
const OLDEST: Duration = Duration::from_secs(60);

/// The time of an event that was `received` when the computer had run for `uptime` seconds. If its
/// `stamp` cannot be true, the window's own time is used.
pub fn moment(stamp: f64, uptime: f64, received: Instant) -> Moment {
    let age = Duration::try_from_secs_f64(uptime - stamp).ok();
    let believable = age.filter(|&age| age < OLDEST && stamp > 0.0);
    match believable.and_then(|age| received.checked_sub(age)) {
        Some(happened) => Moment::new(happened, StampSource::Macos),
        None => Moment::in_window(received),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_events_own_stamp_is_used_unless_it_is_missing_too_old_or_still_to_come() {
        let happened = Instant::now();
        let received = happened + Duration::from_millis(125);
        assert_eq!(
            moment(500.0, 500.125, received),
            Moment::new(happened, StampSource::Macos)
        );
        for (stamp, uptime) in [
            (0.0, 30.0),
            (100.0, 500.0),
            (501.0, 500.0),
            (f64::NAN, 500.0),
        ] {
            assert_eq!(moment(stamp, uptime, received), Moment::in_window(received));
        }
    }
}
