//! Tells whether the output has really taken a sound.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rodio::Source;

/// The mixer may take a sound's very first samples before the output asks for any.
const PROOF: Duration = Duration::from_millis(5);
/// An output asks for more sound every 10 to 20 ms.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// The state of one sound, which is shared with the thread that feeds the output.
#[derive(Clone)]
pub struct Receipt {
    pub(super) asked: Instant,
    has_begun: Arc<AtomicBool>,
}

impl Receipt {
    pub(super) fn new() -> Receipt {
        Receipt {
            asked: Instant::now(),
            has_begun: Arc::default(),
        }
    }

    /// Whether the sound has still not begun, when a working output would have taken it.
    pub fn is_overdue(&self) -> bool {
        !self.has_begun.load(Ordering::Relaxed) && self.asked.elapsed() > LONGEST_WAIT
    }

    /// Wraps a sound so that it signs this receipt once it is playing.
    pub(super) fn signed_by(self, sound: impl Source + Send) -> impl Source + Send {
        let mut is_past_start = false;
        sound.periodic_access(PROOF, move |_| {
            self.has_begun.store(is_past_start, Ordering::Relaxed);
            is_past_start = true;
        })
    }
}
