//! Pictures and sounds, decoded within limits. A file is known by its content, not its ending.

mod picture;
mod sound;

use std::fmt::Display;

pub use picture::{Picture, is_whole_font};
pub use sound::{Samples, Sound};

pub const MAX_PICTURE_BYTES: u64 = 20_000_000;
pub const MAX_SOUND_BYTES: u64 = 50_000_000;

const MILLION: u64 = 1_000_000;
const MAX_PIXELS: u64 = 25 * MILLION;
const MAX_MINUTES: u64 = 30;

/// Why a file cannot be shown or played. It completes a sentence that begins with the file's name.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("is not a PNG, JPEG or SVG picture")]
    NotAPicture,
    #[error(
        "is not a WAV, Ogg Vorbis or MP3 sound, or is a compressed kind of WAV. Save it as 16-bit WAV"
    )]
    NotASound,
    #[error("is {0}, which cannot be played. Save it as 16-bit WAV, Ogg Vorbis or MP3")]
    OtherSoundFormat(&'static str),
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("is damaged: it is cut off before its end")]
    CutOff,
    #[error("is larger than the limit of {} MB", limit / MILLION)]
    TooManyBytes { limit: u64 },
    #[error(
        "has {width} × {height} pixels, and the limit is {} million",
        MAX_PIXELS / MILLION
    )]
    TooManyPixels { width: u32, height: u32 },
    #[error(
        "links to another file, {0}, which would not be part of the record. Embed that file in \
         the SVG, or save the picture as a PNG"
    )]
    LinksToFile(String),
    #[error("has groups within groups too deep to draw. Save it as a PNG")]
    TooDeep,
    #[error("holds a picture that {0}")]
    Embedded(Box<Error>),
    #[error("lasts longer than the limit of {MAX_MINUTES} minutes")]
    TooLong,
    #[error("has no sound in it")]
    NoSamples,
    #[error("has {0} channels. Save it as mono or stereo")]
    TooManyChannels(usize),
}

/// How a picture would differ from what its maker saw. It completes a sentence as an `Error` does.
/// Such a picture can still be drawn, so that a session that was begun with it can be resumed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Defect {
    #[error(
        "has the text `{0:.40}` as HTML or as flowed text, which cannot be drawn. Convert its text \
         to paths, or save the picture as a PNG"
    )]
    ForeignText(String),
    #[error(
        "has text that no font on this machine can draw. Convert its text to paths, or save the \
         picture as a PNG"
    )]
    NoFont,
    #[error("has colours that only a browser can work out, as in `{0:.40}`. Save it as a PNG")]
    BrowserColour(String),
    #[error("holds a picture of the kind {0}, which cannot be drawn. Save the whole as a PNG")]
    ForeignPicture(String),
    #[error("has a colour profile that cannot be used. Convert the picture to sRGB")]
    ColourProfile,
    #[error("is not saved as Unicode, so its text may be misread. Save it with the encoding UTF-8")]
    NotUnicode,
}

impl Error {
    fn damaged(cause: impl Display) -> Error {
        Error::Damaged(cause.to_string())
    }
}

fn check_length(bytes: &[u8], limit: u64) -> Result<(), Error> {
    if bytes.len() as u64 > limit {
        return Err(Error::TooManyBytes { limit });
    }
    Ok(())
}

/// A last resort, for damage that a decoder's makers did not foresee.
fn catching_panics<T>(decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let outcome = crate::files::panics::caught(decode);
    outcome.unwrap_or_else(|_panic| Err(Error::damaged("it cannot be decoded")))
}
