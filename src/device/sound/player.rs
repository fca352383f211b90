//! The thread that starts and stops sounds, and opens the output again once it is lost.

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use super::voice::{Handle, Voice};
use super::{ANSWER_TIMEOUT, Output, OutputChange, OutputError, Track, tell};
use crate::media::Sound;

/// An effect that came any later could be taken for the answer to another move.
const MAX_EFFECT_DELAY: Duration = Duration::from_millis(500);

/// What the player is asked to do. A sound comes with the time of asking.
pub enum Request {
    Speak(Sound, Instant),
    Hush,
    Play(Track, Instant),
    /// From the output of this number.
    Lose(u32, OutputError),
    Close,
}

struct Player {
    output: Option<Output>,
    /// It counts the outputs, so that late word from an old one does not close a new one.
    output_number: u32,
    speech: Option<Handle>,
    losses: Sender<Request>,
    news: Sender<OutputChange>,
}

/// Tells `opened` whether there is an output, and then plays until it is asked to close.
pub fn run(
    requests: Receiver<Request>,
    losses: Sender<Request>,
    news: Sender<OutputChange>,
    opened: &Sender<Result<(), OutputError>>,
) {
    let mut player = Player {
        output: None,
        output_number: 0,
        speech: None,
        losses,
        news,
    };
    tell(opened, player.open());
    for request in requests {
        match request {
            Request::Speak(sound, asked) => player.speak(&sound, asked),
            Request::Hush => player.hush(),
            Request::Play(track, asked) => player.play(&track, asked),
            Request::Lose(number, cause) => player.lose(number, cause),
            Request::Close => return,
        }
    }
}

impl Player {
    fn open(&mut self) -> Result<(), OutputError> {
        self.output_number += 1;
        let number = self.output_number;
        let losses = self.losses.clone();
        let output = Output::open(move |cause| tell(&losses, Request::Lose(number, cause)))?;
        self.output = Some(output);
        Ok(())
    }

    fn lose(&mut self, number: u32, cause: OutputError) {
        if number == self.output_number && self.output.take().is_some() {
            tell(&self.news, OutputChange::Lost(cause));
        }
    }

    fn speak(&mut self, sound: &Sound, asked: Instant) {
        self.hush();
        if let Some(output) = self.output_before(asked + ANSWER_TIMEOUT)
            && let Some(voice) = Voice::of(sound)
        {
            let handle = voice.handle();
            output.mixer().add(voice);
            self.speech = Some(handle);
        }
    }

    fn hush(&mut self) {
        if let Some(speech) = self.speech.take() {
            speech.stop();
        }
    }

    fn play(&mut self, track: &Track, asked: Instant) {
        let Some(output) = self.output_before(asked + MAX_EFFECT_DELAY) else {
            return;
        };
        match track {
            Track::BuiltIn(tone) => output.mixer().add(tone.source()),
            Track::File(sound) => {
                if let Some(voice) = Voice::of(sound) {
                    output.mixer().add(voice);
                }
            }
        }
    }

    /// The output for a sound, opened again if need be. Sounds queue up behind a frozen one, and
    /// the deadline keeps them from all coming at once when it thaws.
    fn output_before(&mut self, deadline: Instant) -> Option<&Output> {
        let is_in_time = || Instant::now() < deadline;
        // The loss has been told of, so a failure to open is no news.
        if self.output.is_none() && is_in_time() && self.open().is_ok() {
            tell(&self.news, OutputChange::WorksAgain);
        }
        self.output.as_ref().filter(|_| is_in_time())
    }
}
