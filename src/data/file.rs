//! Guards a data folder's files: it restores them, locks them, and tries whether they can be written.

use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Error, LOCK};
use crate::files::{FileError, OnPath, replace, write_to_disk};

const USE_DATA: &str = "write to the data folder";

/// A file that another program had touched, and that holds the right bytes again.
#[derive(Debug)]
pub struct Repair {
    name: OsString,
    /// The name under which the changed file is kept. A removed file has none.
    kept_as: Option<OsString>,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name.display();
        match &self.kept_as {
            Some(side) => write!(
                f,
                "{name} was changed by another program, and has been restored. \
                 The changed file is {}",
                side.display()
            ),
            None => write!(
                f,
                "{name} was removed by another program, and has been restored"
            ),
        }
    }
}

/// Keeps `bytes` as `NAME.aside-N`, and returns that path.
pub fn set_aside(path: &Path, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let numbered = |number: u64| path.with_added_extension(format!("aside-{number}"));
    let mut number = 1;
    while numbered(number).exists() {
        number += 1;
    }
    replace(&numbered(number), bytes)?;
    Ok(numbered(number))
}

/// Makes a file hold `content` again, keeping whatever it held instead. `None` if it was right.
pub(super) fn restore(path: &Path, content: &[u8]) -> Result<Option<Repair>, FileError> {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_owned();
    let kept_as = match fs::read(path) {
        Ok(found) if found == content => return Ok(None),
        Ok(found) => Some(name_of(&set_aside(path, &found)?)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause).cannot("read", path),
    };
    if cfg!(windows) {
        // There nothing can take the place of a file that the session holds open.
        write_to_disk(path, content).cannot("write", path)?;
    } else {
        replace(path, content)?;
    }
    let name = name_of(path);
    Ok(Some(Repair { name, kept_as }))
}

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

fn lock_file(path: &Path) -> Result<File, FileError> {
    let mut options = File::options();
    options.append(true).read(true).create(true);
    options.open(path).cannot("write", path)
}

/// The system lets go of the lock when the program ends, however it ends.
pub(super) fn lock_session(folder: &Path) -> Result<File, Error> {
    let file = lock_file(&folder.join(LOCK))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Running(folder.to_owned())),
        // A share that has no locks can still take data.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

pub(super) fn is_running(folder: &Path) -> bool {
    let lock = File::open(folder.join(LOCK));
    lock.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
