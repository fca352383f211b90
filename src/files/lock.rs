//! Lock files, by which programs take turns and show that they are at work.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use super::{FileError, OnPath};

/// Waits until no other program holds the lock file called `name` in `folder`, and then takes it.
/// The folder is created if it is missing.
pub fn wait_for_lock(folder: &Path, name: &str) -> Result<File, FileError> {
    fs::create_dir_all(folder).cannot("create", folder)?;
    let lock = lock_file(&folder.join(name))?;
    #[expect(
        clippy::let_underscore_must_use,
        reason = "a network drive that does not support locks can still store data"
    )]
    let _ = lock.lock();
    Ok(lock)
}

/// Opens a lock file, which is created if it is missing. The lock is not taken yet.
pub fn lock_file(path: &Path) -> Result<File, FileError> {
    let mut options = File::options();
    options.append(true).read(true).create(true);
    options.open(path).cannot("write", path)
}

/// Whether a program holds the lock on a file. Nobody does if the file is missing.
pub fn is_locked(path: &Path) -> bool {
    let lock = File::open(path);
    lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
