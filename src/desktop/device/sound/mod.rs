//! Speech and sound effects. They are played from other threads, so that none can hold up the
//! window.

mod feed;
#[cfg(not(target_os = "linux"))]
mod native;
mod playback;
#[cfg(target_os = "linux")]
mod pulse;
mod voice;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

#[cfg(not(target_os = "linux"))]
use native::{Output, SystemError};
use playback::Request;
#[cfg(target_os = "linux")]
use pulse::{Output, SystemError};

use crate::files::media::Sound;
use crate::player::Tone;
use crate::player::host::SoundReceipt;

/// A sound output that does not answer for this long is taken to be frozen.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

/// There is nothing to play a study's sound on.
#[derive(Clone, Debug, thiserror::Error)]
#[error("this study has sound, and there is no output for it: {0}")]
pub struct NoSound(Arc<OutputError>);

/// Why the output cannot be opened, or has stopped.
#[derive(Debug, thiserror::Error)]
enum OutputError {
    #[error("the sound system does not answer")]
    NoAnswer,
    #[error(transparent)]
    System(#[from] SystemError),
}

/// What a sound effect plays.
#[derive(Clone, Debug)]
pub enum Track {
    File(Sound),
    BuiltIn(Tone),
}

/// The machine's default sound output, held open. It falls silent when it is dropped.
pub struct Speaker {
    requests: Sender<Request>,
    losses: Receiver<OutputError>,
}

impl Speaker {
    pub fn open() -> Result<Speaker, NoSound> {
        let (requests, requested) = channel();
        let (lost, losses) = channel();
        let (opened_sender, opened) = channel();
        std::thread::spawn(move || playback::run(requested, lost, &opened_sender));
        // The speaker is made before the wait, so that a timeout drops it. A thread that opens the
        // output too late then still ends.
        let speaker = Speaker { requests, losses };
        let outcome = opened.recv_timeout(ANSWER_TIMEOUT);
        match outcome.unwrap_or(Err(OutputError::NoAnswer)) {
            Ok(()) => Ok(speaker),
            Err(cause) => Err(NoSound(Arc::new(cause))),
        }
    }

    /// Replaces any speech that is playing.
    pub fn speak(&self, sound: Sound) -> SoundReceipt {
        let receipt = SoundReceipt::default();
        tell(&self.requests, Request::Speak(sound, receipt.clone()));
        receipt
    }

    /// Stops speech, but not effects.
    pub fn hush(&self) {
        tell(&self.requests, Request::Hush);
    }

    /// Mixes an effect over whatever is playing.
    pub fn play(&self, track: Track) -> SoundReceipt {
        let receipt = SoundReceipt::default();
        let request = Request::Play(track, receipt.clone(), Instant::now());
        tell(&self.requests, request);
        receipt
    }

    /// Returns why the output has stopped, if it has. A stopped output never recovers, so a new
    /// `Speaker` has to be opened.
    pub fn loss(&self) -> Option<String> {
        self.losses.try_iter().next().map(|cause| cause.to_string())
    }
}

fn tell<T>(sender: &Sender<T>, message: T) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "the other thread has ended, and the session must go on without it"
    )]
    let _ = sender.send(message);
}
