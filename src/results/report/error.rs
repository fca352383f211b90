//! Why a report cannot be made.

use std::path::PathBuf;

use crate::data::{self, DataSetOutcome};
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
    /// The faults and notes in `outcome` say which sessions are left out.
    #[error("there is no session to use for {wanted}")]
    NoSuchSession {
        wanted: String,
        outcome: DataSetOutcome,
    },
    #[error(
        "several people have the ID {id}, in {places}: name the folder of one study, and \
         include one kind of session"
    )]
    SeveralPeople { id: String, places: String },
    /// The faults in the outcome say why.
    #[error("the session that the sheet is about cannot be used")]
    UnreadableSession(DataSetOutcome),
}

impl Error {
    /// The faults and notes that explain the error, if it has any.
    pub fn outcome(&self) -> Option<&DataSetOutcome> {
        match self {
            Error::NoSuchSession { outcome, .. } | Error::UnreadableSession(outcome) => {
                Some(outcome)
            }
            _ => None,
        }
    }

    /// Whether the error is caused by the user's arguments or files, and not by the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::DataSet(cause) => cause.is_bad_input(),
            Error::File(_) | Error::UnreadableSession(_) => false,
            Error::NotAReport(_)
            | Error::BesideDeidentified(_)
            | Error::NoSuchSession { .. }
            | Error::SeveralPeople { .. } => true,
        }
    }
}
