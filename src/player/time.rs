//! Times on the host's own clock, and how far each can be trusted.

use std::ops::{Add, Sub};
use std::time::Duration;

use crate::engine::session::event::StampSource;

/// A delay that is longer than this counts as a stall.
pub const STALL: Duration = Duration::from_millis(50);

/// Moving things are drawn this often, however fast the pointer reports.
pub const FRAME: Duration = Duration::from_micros(16_667);

/// A reading of the host's monotonic clock, counted from an origin that the host chooses. It stands
/// in for the standard library's type, which a browser does not support.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct HostTime(pub Duration);

impl HostTime {
    /// A time that has always passed, with which a screen asks for a frame at once.
    pub const AT_ONCE: HostTime = HostTime(Duration::ZERO);
}

impl Add<Duration> for HostTime {
    type Output = HostTime;

    fn add(self, later_by: Duration) -> HostTime {
        HostTime(self.0 + later_by)
    }
}

impl Sub for HostTime {
    type Output = Duration;

    /// The difference is zero if `earlier` is in fact the later time.
    fn sub(self, earlier: HostTime) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

/// When an input happened, and what timed it. `T` is the host's type for a reading of its clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment<T = HostTime> {
    pub instant: T,
    pub source: StampSource,
    /// How much earlier the input may really have happened, if the program had just stalled.
    pub late_by: Option<Duration>,
}

impl<T> Moment<T> {
    pub fn new(instant: T, source: StampSource) -> Moment<T> {
        Moment {
            instant,
            source,
            late_by: None,
        }
    }

    /// A moment that was timed by the window's own thread, or by nothing more exact.
    pub fn in_window(instant: T) -> Moment<T> {
        Moment::new(instant, StampSource::Window)
    }

    /// Marks the moment as possibly late, if `delay` is long enough to count as a stall.
    pub fn held_up_for(self, delay: Duration) -> Moment<T> {
        let stall = (delay > STALL).then_some(delay);
        Moment {
            late_by: self.late_by.max(stall),
            ..self
        }
    }

    pub fn in_host_time(self) -> Moment
    where
        T: Into<HostTime>,
    {
        Moment {
            instant: self.instant.into(),
            source: self.source,
            late_by: self.late_by,
        }
    }
}
