//! The limits on sizes and rates. None goes by a visitor's address, which a whole class may share.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::error::Unanswered;
use crate::base::sync::lock;

pub const MAX_REQUEST_BYTES: usize = 1_000_000;

/// Requests that are larger than this are read only so many at a time, to bound their memory.
pub const SMALL_REQUEST_BYTES: usize = 50_000;
pub const LARGE_REQUESTS_AT_ONCE: usize = 32;

pub const MAX_CONNECTIONS: usize = 4000;

/// How long a connection may be idle, and how long a request may take to arrive.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// The greatest length of a link's parameters.
pub const MAX_LINK_BYTES: usize = 8000;

/// Requests that look somebody up in the roster, from all visitors together.
pub const LOOKUPS: Rate = Rate {
    at_once: 10_000.0,
    per_second: 200.0,
};

/// New sessions, from all visitors together.
pub const ENROLMENTS: Rate = Rate {
    at_once: 2000.0,
    per_second: 10.0,
};

/// Batches of rows, for each session.
pub const BATCHES: Rate = Rate {
    at_once: 300.0,
    per_second: 20.0,
};

/// How often something may happen.
#[derive(Clone, Copy)]
pub struct Rate {
    at_once: f64,
    per_second: f64,
}

/// How much of a rate is left.
pub struct Allowance {
    rate: Rate,
    left: Mutex<(f64, Instant)>,
}

impl Allowance {
    pub fn new(rate: Rate) -> Allowance {
        Allowance {
            rate,
            left: Mutex::new((rate.at_once, Instant::now())),
        }
    }

    pub fn take(&self) -> Result<(), Unanswered> {
        self.take_at(Instant::now())
    }

    fn take_at(&self, now: Instant) -> Result<(), Unanswered> {
        let (left, since) = &mut *lock(&self.left);
        let earned = now.saturating_duration_since(*since).as_secs_f64() * self.rate.per_second;
        *left = (*left + earned).min(self.rate.at_once);
        *since = now.max(*since);
        if *left < 1.0 {
            return Err(Unanswered::Busy);
        }
        *left -= 1.0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_takes_a_burst_and_then_only_its_rate() {
        let allowance = Allowance::new(ENROLMENTS);
        let taken = |at| (0..5000).filter(|_| allowance.take_at(at).is_ok()).count();
        let start = Instant::now();
        assert_eq!(taken(start), 2000);
        assert_eq!(taken(start + Duration::from_millis(3050)), 30);
        assert_eq!(taken(start + Duration::from_secs(86_400)), 2000);
    }
}
