//! Why a session cannot start.

use crate::data;
use crate::desktop::device::{MissingDevice, NoSound};

/// The reason why a session cannot start.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Data(#[from] data::Error),
    #[error(transparent)]
    Device(#[from] MissingDevice),
    #[error(transparent)]
    Sound(#[from] NoSound),
    #[error("{0} has just been started in another window")]
    StartedElsewhere(String),
}

impl StartError {
    /// Whether the user's call or file caused the error, and not the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            StartError::Data(cause) => cause.is_bad_input(),
            StartError::Device(_) | StartError::Sound(_) => false,
            StartError::StartedElsewhere(_) => true,
        }
    }
}
