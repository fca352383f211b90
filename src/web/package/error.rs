//! Why a study cannot be packaged.

use std::path::PathBuf;

use super::Target;
use crate::data;
use crate::files::FileError;

/// A failure to write a package.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this study cannot be packaged {}:\n- {}", target.purpose(), obstacles.join("\n- "))]
    Unfit {
        target: Target,
        obstacles: Vec<String>,
    },
    #[error(
        "only a study that has its own session file can be packaged. Edit a copy of this design"
    )]
    BuiltIn,
    #[error("{0} is not a package of this study, and is left as it is. Choose another name")]
    Occupied(PathBuf),
    #[error("there can be 1 to {0} stations, so that each has its own IDs")]
    StationCount(usize),
    #[error(transparent)]
    Data(#[from] data::Error),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Error {
    /// Whether the error comes from the user's command or files, and not from the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::Data(cause) => cause.is_bad_input(),
            Error::File(_) => false,
            _ => true,
        }
    }
}
