//! Sounds, which are checked once when they are loaded and decoded again each time that they play.

mod container;
mod samples;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Error, MAX_MINUTES, MAX_SOUND_BYTES, catching_panics, check_length};
use container::Container;
pub use container::wav;
pub use samples::Samples;

/// How much shorter than its stated length a sound may be before it counts as cut off. Encoders
/// differ by a frame or two in how they count the length.
const LENGTH_TOLERANCE: Duration = Duration::from_millis(150);

/// A WAV, Ogg Vorbis or MP3 sound, kept in its encoded form. Cloning a sound is cheap.
#[derive(Clone)]
pub struct Sound {
    container: Container,
    length: Duration,
}

impl Sound {
    /// Decodes the whole sound once, to find any damage and to measure its length.
    pub fn decode(bytes: Arc<[u8]>) -> Result<Sound, Error> {
        check_length(&bytes, MAX_SOUND_BYTES)?;
        let container = Container::new(bytes)?;
        let length = catching_panics(|| measure(&container))?;
        Ok(Sound { container, length })
    }

    pub fn length(&self) -> Duration {
        self.length
    }

    /// Returns the sound's samples from the beginning. The iterator decodes them as they are
    /// needed.
    pub fn samples(&self) -> Result<Samples, Error> {
        Samples::open(&self.container)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Sound").field(&self.length).finish()
    }
}

fn measure(container: &Container) -> Result<Duration, Error> {
    let limit = Duration::from_secs(60 * MAX_MINUTES);
    if Samples::open(container)?.length_without_decoding()? > limit {
        return Err(Error::TooLong);
    }
    let samples = Samples::open(container)?;
    let declared = samples.declared_length();
    let length = samples.length_by_decoding()?;
    if declared.is_some_and(|declared| declared > length + LENGTH_TOLERANCE) {
        return Err(Error::CutOff);
    }
    if length.is_zero() {
        return Err(Error::NoSamples);
    }
    Ok(length)
}
