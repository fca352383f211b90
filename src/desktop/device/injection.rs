//! Presses a key at known times, to measure the error in the times that the window gives to input.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use super::system::KeyPresser;

/// The time between key presses. It is not a multiple of a frame or of a millisecond, so that the
/// presses fall on every part of both.
const INTERVAL: Duration = Duration::from_micros(31_137);

/// A thread that presses a key again and again, until this is dropped.
pub struct Injection {
    pressed: Receiver<Instant>,
    received: Vec<Instant>,
    _stop: Sender<()>,
}

impl Injection {
    pub fn start(mut press: KeyPresser) -> Injection {
        let (stop, stopped) = channel::<()>();
        let (tell, pressed) = channel();
        std::thread::spawn(move || {
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if tell.send(Instant::now()).is_err() || press().is_err() {
                    return;
                }
            }
        });
        Injection {
            pressed,
            received: vec![],
            _stop: stop,
        }
    }

    /// Records that a press has reached the window, with the time that the window gave it.
    pub fn receive(&mut self, time: Instant) {
        self.received.push(time);
    }

    /// Returns the error in the time of each press. The last presses may still be on their way, and
    /// do not count.
    pub fn errors(self) -> Vec<Duration> {
        let pairs = self.pressed.try_iter().zip(&self.received);
        pairs
            .map(|(pressed, &received)| pressed.max(received) - pressed.min(received))
            .collect()
    }
}
