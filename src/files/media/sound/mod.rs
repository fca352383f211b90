//! A sound that is checked once, and decoded again each time that it plays.

mod container;
mod samples;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{Error, MAX_MINUTES, MAX_SOUND_BYTES, catching_panics, check_length};
use container::Container;
pub use samples::Samples;

/// Encoders differ by a frame or two in how they count a sound's length.
const LENGTH_TOLERANCE: Duration = Duration::from_millis(150);

/// A WAV, Ogg Vorbis or MP3 sound, still encoded. It is cheap to clone.
#[derive(Clone)]
pub struct Sound {
    container: Container,
    length: Duration,
}

impl Sound {
    /// Decodes all of it, to find any damage and its length.
    pub fn decode(bytes: Arc<[u8]>) -> Result<Sound, Error> {
        check_length(&bytes, MAX_SOUND_BYTES)?;
        let container = Container::new(bytes)?;
        let length = catching_panics(|| measure(&container))?;
        Ok(Sound { container, length })
    }

    pub fn length(&self) -> Duration {
        self.length
    }

    /// From its start. They are decoded as they are taken.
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
