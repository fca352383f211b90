//! Decodes pictures and sounds, within limits on their size. A file's format is recognised by its
//! content, and not by its extension.

mod error;
mod limits;
mod picture;
mod sound;

pub use error::{Error, PictureFault};
use limits::{MAX_MINUTES, MAX_PIXELS};
pub use limits::{MAX_PICTURE_BYTES, MAX_SOUND_BYTES};
pub use picture::{Picture, is_whole_font};
pub use sound::{Samples, Sound, wav};

fn check_length(bytes: &[u8], limit: u64) -> Result<(), Error> {
    if bytes.len() as u64 > limit {
        return Err(Error::TooManyBytes { limit });
    }
    Ok(())
}

/// Runs a decoder, and reports the file as damaged if the decoder panics.
fn catching_panics<T>(decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let outcome = crate::files::panics::caught(decode);
    outcome.unwrap_or_else(|_panic| Err(Error::damaged("it cannot be decoded")))
}
