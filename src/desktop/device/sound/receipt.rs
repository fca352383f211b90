//! Tells whether the sound output has really begun to play a sound.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rodio::Source;

/// How much of a sound must have been taken before it counts as playing. The mixer may take the
/// very first samples before the output asks for any.
const PROOF: Duration = Duration::from_millis(5);
/// How long a sound may take to begin before it is overdue. A working output asks for more sound
/// every 10 to 20 ms.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// Records whether one sound has begun. It is shared with the thread that feeds the output.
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

    /// Returns true if the sound has not begun, although a working output would have taken it by
    /// now.
    pub fn is_overdue(&self) -> bool {
        !self.has_begun.load(Ordering::Relaxed) && self.asked.elapsed() > LONGEST_WAIT
    }

    /// Wraps a sound so that this receipt records when the sound is playing.
    pub(super) fn signed_by(self, sound: impl Source + Send) -> impl Source + Send {
        let mut is_past_start = false;
        sound.periodic_access(PROOF, move |_| {
            self.has_begun.store(is_past_start, Ordering::Relaxed);
            is_past_start = true;
        })
    }
}
