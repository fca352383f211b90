//! Why nothing was imported.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::fault::Remedy;
use crate::data;
use crate::files::{FileError, ReadError};

/// Why an import failed. Nothing has been stored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("{0} is a folder. Name the tables in it")]
    Folder(PathBuf),
    #[error(
        "there is no log of PEBL's towers in {0}. Such a log has the columns sub, trial, current, \
         end and step"
    )]
    NoLogs(PathBuf),
    #[error("nothing was imported, because no log has a trial")]
    NoTrials,
    #[error("nothing was imported\n{}", faults.join("\n"))]
    Refused {
        faults: Vec<String>,
        remedies: BTreeSet<Remedy>,
    },
    #[error(transparent)]
    Data(#[from] data::Error),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Error {
    /// Whether the cause lies in the user's command or file, and not in the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::Unreadable(_)
            | Error::Folder(_)
            | Error::NoLogs(_)
            | Error::NoTrials
            | Error::Refused { .. } => true,
            Error::Data(cause) => cause.is_bad_input(),
            Error::File(_) => false,
        }
    }
}
