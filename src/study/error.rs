//! Why a session file cannot be used.

use std::path::PathBuf;

use super::{Invalid, MAX_BYTES};
use crate::base::english::suggestion;
use crate::files::{FileError, ReadError};

/// A failure to read a session file, or to write one from a template.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error(transparent)]
    Invalid(Invalid),
    #[error("a session file has at most {} MB", MAX_BYTES / 1_000_000)]
    TooLarge,
    #[error("there is no template `{name}`: {}", suggestion(name, known))]
    UnknownTemplate {
        name: String,
        known: Vec<&'static str>,
    },
    #[error("{0} is damaged, so package the stations again: {1}")]
    DamagedStation(PathBuf, String),
    #[error("{0} exists already, and is left as it is")]
    Exists(PathBuf),
    #[error(transparent)]
    Unwritable(#[from] FileError),
}

impl Error {
    /// Whether the error comes from the user's command or file, rather than from the computer.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Error::Unwritable(_))
    }
}
