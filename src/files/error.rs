//! The error of a file operation, which names the action and the file.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file operation that failed, such as "cannot write data/x: No space left on device".
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot {action} {path}: {cause}")]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: Arc<dyn Error + Send + Sync>,
}

impl FileError {
    /// Why the operation failed, without the file's name.
    pub fn cause(&self) -> String {
        self.cause.to_string()
    }
}

/// Turns any error into a `FileError`.
pub trait OnPath<T> {
    /// Adds the action and the path to an error, so that it reads "cannot ACTION PATH: cause".
    fn cannot(self, action: &'static str, path: &Path) -> Result<T, FileError>;
}

impl<T, E> OnPath<T> for Result<T, E>
where
    E: Into<Box<dyn Error + Send + Sync>>,
{
    fn cannot(self, action: &'static str, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError {
            action,
            path: path.to_owned(),
            cause: in_plain_words(cause.into()).into(),
        })
    }
}

/// Replaces Windows' "being used by another process (os error 32)" with advice on what to do. Other
/// errors are returned unchanged.
fn in_plain_words(cause: Box<dyn Error + Send + Sync>) -> Box<dyn Error + Send + Sync> {
    let first: &(dyn Error + 'static) = cause.as_ref();
    let mut chain = std::iter::successors(Some(first), |&error| error.source());
    if chain.any(|error| error.downcast_ref().is_some_and(is_held_open)) {
        return "another program, such as Excel, has it open. Close it there".into();
    }
    cause
}

pub(super) fn is_held_open(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(SHARING_VIOLATION | LOCK_VIOLATION)
        )
}
