//! session.lock, which shows other programs that a session is running.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use crate::data::error::Error;
use crate::data::file_names::LOCK;
use crate::files::{is_locked, lock_file};

/// Marks a session as running, or fails if another program has done so. The operating system
/// releases the lock when the program ends, even if it is killed.
pub(in crate::data) fn lock_session(folder: &Path) -> Result<File, Error> {
    let file = lock_file(&folder.join(LOCK))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Running(folder.to_owned())),
        // A network drive that does not support locks can still store data.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Does some work in a session's folder, unless the session is running. It leaves no lock file in
/// a folder that had none.
pub(in crate::data) fn while_locked<T, E: From<Error>>(
    folder: &Path,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    let had_lock_file = folder.join(LOCK).exists();
    let lock = lock_session(folder)?;
    let result = work();
    drop(lock);
    if !had_lock_file {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "a lock file that nobody holds does no harm"
        )]
        let _ = fs::remove_file(folder.join(LOCK));
    }
    result
}

pub(in crate::data) fn is_running(folder: &Path) -> bool {
    is_locked(&folder.join(LOCK))
}
