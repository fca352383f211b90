//! Waits for a length of time, or for something to happen.

use std::thread::sleep;
use std::time::{Duration, Instant};

const TIMEOUT: Duration = Duration::from_secs(30);
/// Several tests run at once, so one that waits must leave the processor to the others.
const USUAL_INTERVAL_MS: u64 = 15;
const SHORT_INTERVAL_MS: u64 = 2;

pub fn sleep_ms(milliseconds: u64) {
    sleep(Duration::from_millis(milliseconds));
}

/// Calls `ask` repeatedly until it returns a value. After a time-out it panics, naming `what`.
pub fn wait_for<T>(what: &str, ask: impl FnMut() -> Option<T>) -> T {
    poll(what, USUAL_INTERVAL_MS, ask)
}

/// Calls `has_happened` repeatedly until it is true. After a time-out it panics, naming `what`.
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    wait_for(what, || has_happened().then_some(()));
}

/// Waits like `wait_until`, but checks far more often. Use it for something that lasts only a
/// moment, or whose time is being measured.
pub fn watch_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    poll(what, SHORT_INTERVAL_MS, || has_happened().then_some(()));
}

fn poll<T>(what: &str, interval_ms: u64, mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        if let Some(value) = ask() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep_ms(interval_ms);
    }
}
