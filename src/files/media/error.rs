//! The reasons for which a picture or a sound cannot be used.

use std::fmt::Display;

use super::limits::{MAX_MINUTES, MAX_PIXELS, MILLION};

/// Why a file cannot be shown or played. Each message completes a sentence that begins with the
/// file's name.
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
        "links to another file, {0}, which would not be stored with the data. Embed that file in \
         the SVG, or save the picture as a PNG"
    )]
    LinksToFile(String),
    #[error("has groups that are nested too deeply to draw. Save it as a PNG")]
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

/// A way in which a picture would be drawn differently from how its author saw it. Each message
/// completes a sentence that begins with the file's name. Such a picture can still be drawn, so
/// that a session that was started with it can be resumed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum PictureFault {
    #[error(
        "has the text `{0:.40}` as HTML or as flowed text, which cannot be drawn. Convert its text \
         to paths, or save the picture as a PNG"
    )]
    UnsupportedText(String),
    #[error(
        "has text that no font on this machine can draw. Convert its text to paths, or save the \
         picture as a PNG"
    )]
    NoFont,
    #[error("has colours that only a browser can work out, as in `{0:.40}`. Save it as a PNG")]
    BrowserOnlyColour(String),
    #[error("holds a picture of the kind {0}, which cannot be drawn. Save the SVG as a PNG")]
    UnsupportedPicture(String),
    #[error("has a colour profile that cannot be used. Convert the picture to sRGB")]
    ColourProfile,
    #[error("is not saved as Unicode, so its text may be misread. Save it with the encoding UTF-8")]
    NotUnicode,
}

impl Error {
    pub(super) fn damaged(cause: impl Display) -> Error {
        Error::Damaged(cause.to_string())
    }
}
