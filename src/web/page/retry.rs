//! Repeats a request until it is answered, one try at a time.

use std::time::Duration;

use crate::player::time::HostTime;

const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// After this many failures in a row, the participant may be told that there is no connection.
const FAILURES_TO_TELL: u32 = 2;

/// The state of a request that is being tried.
#[derive(Default)]
pub struct Retry {
    is_under_way: bool,
    failures: u32,
    not_before: HostTime,
}

impl Retry {
    /// When the next try may begin. It is `None` while a try is under way.
    pub fn due(&self) -> Option<HostTime> {
        (!self.is_under_way).then_some(self.not_before)
    }

    /// Begins a try if one is due, and returns whether it has.
    pub fn begin(&mut self, now: HostTime) -> bool {
        let is_due = self.due().is_some_and(|due| due <= now);
        self.is_under_way |= is_due;
        is_due
    }

    pub fn fail(&mut self, now: HostTime) {
        let wait = FIRST_WAIT.saturating_mul(2u32.saturating_pow(self.failures));
        *self = Retry {
            is_under_way: false,
            failures: self.failures.saturating_add(1),
            not_before: now + wait.min(LONGEST_WAIT),
        };
    }

    pub fn is_failing(&self) -> bool {
        self.failures >= FAILURES_TO_TELL
    }
}
