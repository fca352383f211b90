//! The thread that starts and stops sounds.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use rodio::buffer::SamplesBuffer;

use super::voice::{Handle, Voice};
use super::{Output, OutputError, Receipt, Track, tell};
use crate::files::media::Sound;
use crate::player::Tone;

const TONE_RATE: NonZero<u32> = NonZero::new(Tone::RATE).unwrap();

/// A sound effect that is delayed by more than this is dropped, because the participant could take
/// it for feedback on a later move.
const MAX_EFFECT_DELAY: Duration = Duration::from_millis(500);

/// A request to the sound thread.
pub enum Request {
    Speak(Sound),
    Hush,
    Play(Track, Receipt),
}

struct Playback {
    output: Output,
    speech: Option<Handle>,
}

/// Opens the sound output, reports the result to `opened`, and then serves requests until their
/// channel is closed.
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
    let mut playback = Playback {
        output,
        speech: None,
    };
    for request in requests {
        match request {
            Request::Speak(sound) => playback.speak(&sound),
            Request::Hush => playback.hush(),
            Request::Play(track, receipt) if receipt.asked.elapsed() < MAX_EFFECT_DELAY => {
                playback.play(&track, receipt);
            }
            Request::Play(..) => {}
        }
    }
}

impl Playback {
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
            Track::BuiltIn(tone) => {
                let samples = SamplesBuffer::new(NonZero::<u16>::MIN, TONE_RATE, tone.samples());
                mixer.add(receipt.signed_by(samples));
            }
            Track::File(sound) => {
                if let Some(voice) = Voice::of(sound) {
                    mixer.add(receipt.signed_by(voice));
                }
            }
        }
    }
}
