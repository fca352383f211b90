//! Speech and sound effects. They are played from other threads, so that none can hold up the
//! window.

#[cfg(not(target_os = "linux"))]
mod native;
mod player;
#[cfg(target_os = "linux")]
mod pulse;
mod tone;
mod voice;

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

#[cfg(not(target_os = "linux"))]
use native::{Output, SystemError};
use player::Request;
#[cfg(target_os = "linux")]
use pulse::{Output, SystemError};
pub use tone::Tone;

use crate::media::Sound;

/// An output that is silent for this long is taken to be frozen.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);
/// In hertz. Most sound cards run at this rate.
const RATE: NonZero<u32> = NonZero::new(48_000).unwrap();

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

/// A change in whether the output works.
enum OutputChange {
    Lost(OutputError),
    WorksAgain,
}

impl fmt::Display for OutputChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            OutputChange::Lost(cause) => write!(f, "the sound output was lost: {cause}"),
            OutputChange::WorksAgain => write!(f, "the sound output works again"),
        }
    }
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
    news: Receiver<OutputChange>,
}

impl Speaker {
    pub fn open() -> Result<Speaker, NoSound> {
        let (requests, requested) = channel();
        let (news_sender, news) = channel();
        let (opened_sender, opened) = channel();
        let losses = requests.clone();
        std::thread::spawn(move || player::run(requested, losses, news_sender, &opened_sender));
        // If this is dropped, a thread that opens the output too late still ends.
        let speaker = Speaker { requests, news };
        let outcome = opened.recv_timeout(ANSWER_TIMEOUT);
        match outcome.unwrap_or(Err(OutputError::NoAnswer)) {
            Ok(()) => Ok(speaker),
            Err(cause) => Err(NoSound(Arc::new(cause))),
        }
    }

    /// Replaces any speech that is playing.
    pub fn speak(&self, sound: Sound) {
        tell(&self.requests, Request::Speak(sound, Instant::now()));
    }

    /// Stops speech, but not effects.
    pub fn hush(&self) {
        tell(&self.requests, Request::Hush);
    }

    /// Mixes an effect over whatever is playing.
    pub fn play(&self, track: Track) {
        tell(&self.requests, Request::Play(track, Instant::now()));
    }

    /// What has gone wrong, or come right again, since the last call.
    pub fn news(&self) -> Vec<String> {
        self.news.try_iter().map(|news| news.to_string()).collect()
    }
}

impl Drop for Speaker {
    /// It does not wait, because the output may be frozen.
    fn drop(&mut self) {
        tell(&self.requests, Request::Close);
    }
}

fn tell<T>(sender: &Sender<T>, message: T) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "the other thread has ended, and the session must go on without it"
    )]
    let _ = sender.send(message);
}
