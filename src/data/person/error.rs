//! Why a person's sessions cannot be found or deleted.

use std::path::PathBuf;

use crate::data::error::{ConflictingAmendments, Error};
use crate::data::roster::shared_ids::{MissedCorrection, SharedId};
use crate::files::FileError;

/// A failure of a withdrawal.
#[derive(Clone, Debug, thiserror::Error)]
pub enum WithdrawalError {
    #[error(transparent)]
    Folder(#[from] Error),
    #[error(
        "there is no session of {id} in {folder}. If they took part elsewhere, collect their sessions \
         first. If their folder was deleted by hand, make every export and report again"
    )]
    NoSuchParticipant { id: String, folder: PathBuf },
    #[error("{id} is in several studies ({}), and may be several people: name one study's folder", studies.join(", "))]
    InSeveralStudies { id: String, studies: Vec<String> },
    #[error(
        "{folder} holds more than a session, such as {other_file}, so nothing is deleted. Give the \
         session's files a folder of their own"
    )]
    MoreThanASession {
        folder: PathBuf,
        other_file: PathBuf,
    },
    #[error(
        "{0}\nNothing is deleted. Give each person their own ID, and then withdraw the one that \
         you mean. If one person has had all these sessions, withdraw each of the IDs"
    )]
    SeveralPeople(SharedId),
    #[error(
        "this person's folders have changed since they were listed, so nothing was deleted. Try \
         again"
    )]
    ChangedSinceListing,
    #[error(transparent)]
    MissedCorrection(MissedCorrection),
    #[error(transparent)]
    ConflictingAmendments(ConflictingAmendments),
}

impl From<FileError> for WithdrawalError {
    fn from(cause: FileError) -> WithdrawalError {
        WithdrawalError::Folder(cause.into())
    }
}

impl WithdrawalError {
    /// Whether the error comes from the user's command or files, and not from the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            WithdrawalError::Folder(cause) => cause.is_bad_input(),
            _ => true,
        }
    }
}
