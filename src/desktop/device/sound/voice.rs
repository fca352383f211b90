//! Feeds a sound file to the mixer, and fades it out when it is stopped so that there is no click.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rodio::Source;

use crate::files::media::{Samples, Sound};

const FADE_SECONDS: f32 = 0.01;
/// Sample rates above `HIGH_RATE` are rounded down to a multiple of this many hertz. The resampler
/// overflows on a high rate that shares no factor with the output's rate.
const RATE_STEP: u32 = 25;
const HIGH_RATE: u32 = 48_000;

/// A sound file that is playing.
pub struct Voice {
    samples: Samples,
    handle: Handle,
    gain: f32,
}

/// Stops a voice from another thread.
#[derive(Clone, Default)]
pub struct Handle {
    is_stopped: Arc<AtomicBool>,
}

impl Handle {
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}

impl Voice {
    /// Starts decoding a sound. In practice this never returns `None`, because every `Sound` has
    /// been decoded once before.
    pub fn of(sound: &Sound) -> Option<Voice> {
        Some(Voice {
            samples: sound.samples().ok()?,
            handle: Handle::default(),
            gain: 1.0,
        })
    }

    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.handle.is_stopped.load(Ordering::Relaxed) {
            let samples_a_second = self.sample_rate().get() * u32::from(self.channels().get());
            self.gain -= 1.0 / (FADE_SECONDS * samples_a_second as f32);
        }
        if self.gain <= 0.0 {
            return None;
        }
        Some(self.gain * self.samples.next()?)
    }
}

impl Source for Voice {
    /// The sound is reported as one span, because the resampler starts afresh with each span, and
    /// that can be heard.
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> NonZero<u16> {
        self.samples.channels()
    }

    fn sample_rate(&self) -> NonZero<u32> {
        let rate = self.samples.rate();
        let rounded = NonZero::new(rate.get() / RATE_STEP * RATE_STEP);
        rounded.filter(|_| rate.get() > HIGH_RATE).unwrap_or(rate)
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_voice_that_is_stopped_fades_out_within_moments() {
        let bytes = include_bytes!("../../../../tests/media/tone.ogg");
        let sound = Sound::decode(bytes[..].into()).unwrap();
        let mut voice = Voice::of(&sound).unwrap();
        assert_eq!(voice.by_ref().take(2000).count(), 2000);
        voice.handle().stop();
        let rest: Vec<f32> = voice.collect();
        assert!((200..240).contains(&rest.len()), "{}", rest.len());
        assert!(rest.last().unwrap().abs() < 0.01);
    }
}
