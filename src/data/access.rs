//! Guards a data folder's files: it restores them, locks them, and tries whether they can be written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::files::{FileError, OnPath};

const USE_DATA: &str = "write to the data folder";

/// Finds out whether a file could be written, and changes nothing. One that is not there can be.
pub(super) fn check_openable(path: &Path) -> Result<(), FileError> {
    match File::options().read(true).write(true).open(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause).cannot("write", path),
        _ => Ok(()),
    }
}

/// Finds out before a participant starts, and leaves nothing behind.
pub fn check_writable(data: &Path) -> Result<(), FileError> {
    let mut file = scratch_file(data)?;
    file.write_all(&[0; 65_536]).cannot(USE_DATA, data)
}

/// A file with no name, where the data folder is or would be made.
pub fn scratch_file(data: &Path) -> Result<File, FileError> {
    let whole = std::path::absolute(data).cannot(USE_DATA, data)?;
    let existing = whole.ancestors().find(|ancestor| ancestor.exists());
    let existing = existing.unwrap_or(&whole);
    if !existing.is_dir() {
        return Err(format!("{} is not a folder", existing.display())).cannot(USE_DATA, data);
    }
    // The whole error would name the scratch file, which means nothing to the user.
    tempfile::tempfile_in(existing)
        .map_err(|cause| io::Error::from(cause.kind()))
        .cannot(USE_DATA, data)
}

/// Returns once no other program holds the lock by this name. The folder is made if need be.
pub(super) fn wait_for_lock(folder: &Path, name: &str) -> Result<File, FileError> {
    fs::create_dir_all(folder).cannot("create", folder)?;
    let lock = lock_file(&folder.join(name))?;
    #[expect(
        clippy::let_underscore_must_use,
        reason = "a share that has no locks can still take data"
    )]
    let _ = lock.lock();
    Ok(lock)
}

pub(super) fn lock_file(path: &Path) -> Result<File, FileError> {
    let mut options = File::options();
    options.append(true).read(true).create(true);
    options.open(path).cannot("write", path)
}
