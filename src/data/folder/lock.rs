//! session.lock, which shows other programs that a session is running.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::data::access;
use crate::data::error::Error;
use crate::data::file_names::LOCK;

/// Marks a session as running, or fails if another program has done so. The operating system
/// releases the lock when the program ends, even if it is killed.
pub(in crate::data) fn lock_session(folder: &Path) -> Result<File, Error> {
    let file = access::lock_file(&folder.join(LOCK))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Running(folder.to_owned())),
        // A network drive that does not support locks can still store data.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

pub(in crate::data) fn is_running(folder: &Path) -> bool {
    let lock = File::open(folder.join(LOCK));
    lock.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
