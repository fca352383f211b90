//! Why sessions cannot be joined into a data set.

use std::path::PathBuf;

use super::key::KeyError;
use super::outcome::DataSetOutcome;
use crate::base::english::{counted, suggestion};
use crate::data::error::Error;
use crate::files::FileError;

/// A failure that stops a whole export or report.
#[derive(Clone, Debug, thiserror::Error)]
pub enum DataSetError {
    #[error(transparent)]
    Folder(#[from] Error),
    /// The faults and notes in `outcome` say why each session that was found is left out.
    #[error("there are no sessions to use in {folder}")]
    NoSessionsToUse {
        folder: PathBuf,
        outcome: DataSetOutcome,
    },
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error(
        "the codes of {} could be traced back to their IDs, because their groups, orders or waits \
         follow from the ID and from a seed that can be known or guessed, or from the order in \
         which people came",
        counted(*.0, "session")
    )]
    Traceable(usize),
    #[error("there is no question `{name}` to keep: {}", suggestion(name, &Vec::from_iter(emptied.iter().map(String::as_str))))]
    NothingToKeep { name: String, emptied: Vec<String> },
    #[error(
        "a participant withdrew while this output was being written, so it was not kept. Make it \
         again"
    )]
    WithdrawnMeanwhile,
}

impl From<FileError> for DataSetError {
    fn from(cause: FileError) -> DataSetError {
        DataSetError::Folder(cause.into())
    }
}

impl DataSetError {
    /// Whether the error comes from the user's command or files, and not from the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            DataSetError::Folder(cause) => cause.is_bad_input(),
            DataSetError::Key(KeyError::File(_)) | DataSetError::WithdrawnMeanwhile => false,
            _ => true,
        }
    }
}
