//! The thread that starts and stops sounds.

use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use super::voice::{Handle, Voice};
use super::{Output, OutputError, Receipt, Track, tell};
use crate::files::media::Sound;

/// An effect that came any later could be taken for the answer to another move.
const MAX_EFFECT_DELAY: Duration = Duration::from_millis(500);

/// What the player is asked to do.
pub enum Request {
    Speak(Sound),
    Hush,
    Play(Track, Receipt),
}

struct Player {
    output: Output,
    speech: Option<Handle>,
}

/// Tells `opened` whether there is an output, and then plays until no more can be asked of it.
pub fn run(
    requests: Receiver<Request>,
    lost: Sender<OutputError>,
    opened: &Sender<Result<(), OutputError>>,
) {
    let output = match Output::open(move |cause| tell(&lost, cause)) {
        Ok(output) => output,
        Err(cause) => return tell(opened, Err(cause)),
    };
    tell(opened, Ok(()));
    let mut player = Player {
        output,
        speech: None,
    };
    for request in requests {
        match request {
            Request::Speak(sound) => player.speak(&sound),
            Request::Hush => player.hush(),
            Request::Play(track, receipt) if receipt.asked.elapsed() < MAX_EFFECT_DELAY => {
                player.play(&track, receipt);
            }
            Request::Play(..) => {}
        }
    }
}

impl Player {
    fn speak(&mut self, sound: &Sound) {
        self.hush();
        if let Some(voice) = Voice::of(sound) {
            self.speech = Some(voice.handle());
            self.output.mixer().add(voice);
        }
    }

    fn hush(&mut self) {
        if let Some(speech) = self.speech.take() {
            speech.stop();
        }
    }

    fn play(&self, track: &Track, receipt: Receipt) {
        let mixer = self.output.mixer();
        match track {
            Track::BuiltIn(tone) => mixer.add(receipt.signed_by(tone.source())),
            Track::File(sound) => {
                if let Some(voice) = Voice::of(sound) {
                    mixer.add(receipt.signed_by(voice));
                }
            }
        }
    }
}
