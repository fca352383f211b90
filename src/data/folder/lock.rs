//! session.lock, which shows other programs that a session is running.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::error::Error;
use super::file_names::LOCK;
use crate::data::access;

/// The system lets go of the lock when the program ends, however it ends.
pub(in crate::data) fn lock_session(folder: &Path) -> Result<File, Error> {
    let file = access::lock_file(&folder.join(LOCK))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Running(folder.to_owned())),
        // A share that has no locks can still take data.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

pub(in crate::data) fn is_running(folder: &Path) -> bool {
    let lock = File::open(folder.join(LOCK));
    lock.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
