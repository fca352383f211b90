//! Waiting, for a time or for something to happen.

use std::thread::sleep;
use std::time::{Duration, Instant};

const TIMEOUT: Duration = Duration::from_secs(30);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub fn sleep_ms(milliseconds: u64) {
    sleep(Duration::from_millis(milliseconds));
}

/// Asks again and again until there is a value. Panics, naming `what`, if none comes.
pub fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        if let Some(value) = ask() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(POLL_INTERVAL);
    }
}

/// Asks again and again until the answer is yes. Panics, naming `what`, if it never is.
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    wait_for(what, || has_happened().then_some(()));
}
