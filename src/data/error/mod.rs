//! Why a session cannot be enrolled, written, read back or resumed.
//!
//! Most of `data` returns these errors, so this folder must not import from the folders beside it.
//! Data sets and withdrawals have error types of their own, in `dataset` and `person`.

mod amendments;
mod enrol;

use std::path::PathBuf;
use std::sync::Arc;

pub use amendments::{AmendmentFault, ConflictingAmendments};
pub use enrol::{EnrolError, LostGroup, UnknownGroup};

use super::file_names::{EVENTS, SEAL};
use crate::engine::log::{LogFault, NewerFormat};
use crate::files::{FileError, ReadError};

pub(super) const HOLDS_NO_DATA: &str =
    "the session stopped before its first event, so it holds no data";

pub const IS_NOT_ANSWERING: &str = "the drive or network share is not answering";

/// A failure to enrol a participant, or to work with a session's folder.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0} is running in another window")]
    Running(PathBuf),
    #[error("cannot write {0}: {IS_NOT_ANSWERING}")]
    Hanging(PathBuf),

    #[error(transparent)]
    Enrol(#[from] EnrolError),
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("{log}, {fault}")]
    DamagedLog { log: PathBuf, fault: LogFault },
    #[error("{0} has changed since its SHA-256 was recorded in {SEAL}. Use a backup of it")]
    BrokenSeal(PathBuf),
    #[error("{manifest}: {cause}")]
    DamagedManifest {
        manifest: PathBuf,
        cause: Arc<dyn std::error::Error + Send + Sync>,
    },
    #[error("{manifest}: {cause}")]
    NewerManifest {
        manifest: PathBuf,
        cause: NewerFormat,
    },
    #[error("{path}: {fault}")]
    DamagedAmendments {
        path: PathBuf,
        fault: AmendmentFault,
    },
    #[error(
        "the group at visit {visit} cannot be corrected from `{group}` to `{wanted}`, because the study \
         had no group `{wanted}` that is known to get the same session. Exclude the session instead"
    )]
    OtherSession {
        visit: u32,
        group: String,
        wanted: String,
    },
    #[error("{0} belongs to a different session than the log beside it")]
    ForeignManifest(PathBuf),
    #[error("{0}: {HOLDS_NO_DATA}")]
    Empty(PathBuf),
    #[error("{0} is complete: there is nothing to resume")]
    Complete(PathBuf),
    #[error(
        "{0} stopped before the participant's consent was stored, and holds no answers or moves. \
         Start the session again"
    )]
    NoConsent(PathBuf),
    #[error("{0} was imported, and cannot be resumed here")]
    Imported(PathBuf),
    #[error("{folder} cannot be resumed, because the session continued in {place}")]
    ContinuedElsewhere { folder: PathBuf, place: String },

    #[error("cannot look for sessions in {folder}: {cause}")]
    Search {
        folder: PathBuf,
        cause: Arc<walkdir::Error>,
    },
    #[error("{0} is not a session folder: it has no {EVENTS}")]
    NotASession(PathBuf),
    #[error("{folder} holds {count} sessions: name one, such as {first}")]
    SeveralSessions {
        folder: PathBuf,
        count: usize,
        first: PathBuf,
    },
}

impl Error {
    /// Whether the error comes from the user's command or files, and not from the computer.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Error::File(_) | Error::Running(_) | Error::Hanging(_))
    }
}
