//! Why a report cannot be made.

use std::path::PathBuf;

use crate::data;
use crate::files::FileError;

/// A failure to make a report.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    DataSet(#[from] data::DataSetError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0} exists and is not a report: choose another name")]
    NotAReport(PathBuf),
    #[error("{0} holds a de-identified export: put a report with IDs somewhere else")]
    BesideDeidentified(PathBuf),
}

impl Error {
    /// Whether the error is caused by the user's arguments or files, and not by the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::DataSet(cause) => cause.is_bad_input(),
            Error::File(_) => false,
            Error::NotAReport(_) | Error::BesideDeidentified(_) => true,
        }
    }
}
