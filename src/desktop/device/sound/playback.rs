//! The thread that starts and stops sounds.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use rodio::Source;
use rodio::buffer::SamplesBuffer;

use super::feed::Cue;
use super::voice::{Handle, Voice};
use super::{Output, OutputError, Track, tell};
use crate::files::media::Sound;
use crate::player::Tone;
use crate::player::host::SoundReceipt;

const TONE_RATE: NonZero<u32> = NonZero::new(Tone::RATE).unwrap();

/// A sound effect that is delayed by more than this is dropped, because the participant could take
/// it for feedback on a later move.
const MAX_EFFECT_DELAY: Duration = Duration::from_millis(500);

/// A request to the sound thread.
pub enum Request {
    Speak(Sound, SoundReceipt),
    Hush,
    /// Plays an effect that was asked for at this instant.
    Play(Track, SoundReceipt, Instant),
}

struct Playback {
    cues: Sender<Cue>,
    speech: Option<Handle>,
}

/// Opens the sound output, reports the result to `opened`, and then serves requests until their
/// channel is closed.
pub fn run(
    requests: Receiver<Request>,
    lost: Sender<OutputError>,
    opened: &Sender<Result<(), OutputError>>,
) {
    let (cues, waiting) = channel();
    let _output = match Output::open(waiting, move |cause| tell(&lost, cause)) {
        Ok(output) => output,
        Err(cause) => return tell(opened, Err(cause)),
    };
    tell(opened, Ok(()));
    let mut playback = Playback { cues, speech: None };
    for request in requests {
        match request {
            Request::Speak(sound, receipt) => playback.speak(&sound, receipt),
            Request::Hush => playback.hush(),
            Request::Play(track, receipt, asked) => playback.play(&track, receipt, asked),
        }
    }
}

impl Playback {
    fn speak(&mut self, sound: &Sound, receipt: SoundReceipt) {
        self.hush();
        if let Some(voice) = Voice::of(sound) {
            self.speech = Some(voice.handle());
            self.cue(voice, receipt, None);
        }
    }

    fn hush(&mut self) {
        if let Some(speech) = self.speech.take() {
            speech.stop();
        }
    }

    fn play(&self, track: &Track, receipt: SoundReceipt, asked: Instant) {
        let expires = Some(asked + MAX_EFFECT_DELAY);
        match track {
            Track::BuiltIn(tone) => {
                let samples = SamplesBuffer::new(NonZero::<u16>::MIN, TONE_RATE, tone.samples());
                self.cue(samples, receipt, expires);
            }
            Track::File(sound) => {
                if let Some(voice) = Voice::of(sound) {
                    self.cue(voice, receipt, expires);
                }
            }
        }
    }

    fn cue(
        &self,
        sound: impl Source + Send + 'static,
        receipt: SoundReceipt,
        expires: Option<Instant>,
    ) {
        let sound = Box::new(sound);
        tell(
            &self.cues,
            Cue {
                sound,
                receipt,
                expires,
            },
        );
    }
}
