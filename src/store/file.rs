//! Ways of writing a file that destroy nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, OnPath, Result};

/// How many bytes there are up to the last line end.
pub(super) fn whole_lines(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .rposition(|&byte| byte == b'\n')
        .map_or(0, |at| at + 1)
}

/// Keeps `bytes` as `NAME.aside-N`, and returns that path.
pub(super) fn set_aside(path: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let numbered = |number| path.with_added_extension(format!("aside-{number}"));
    let side = (1..u32::MAX)
        .map(numbered)
        .find(|side| !side.exists())
        .unwrap_or_default();
    replace(&side, bytes)?;
    Ok(side)
}

/// Makes a file hold `content` again, keeping whatever it held instead. Says what was wrong, if anything was.
pub(super) fn restore(path: &Path, content: &[u8]) -> Result<Option<String>> {
    let name = path.file_name().unwrap_or_default().display();
    let news = match fs::read(path) {
        Ok(found) if found == content => return Ok(None),
        Ok(found) => {
            let side = set_aside(path, &found)?;
            let side = side.file_name().unwrap_or_default().display();
            format!(
                "{name} was changed by another program, and has been restored. The changed file is {side}"
            )
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            format!("{name} was removed by another program, and has been restored")
        }
        Err(cause) => return Err(cause).cannot("read", path),
    };
    replace(path, content)?;
    Ok(Some(news))
}

/// Finds out whether a file could be written, and changes nothing. One that is not there yet can be.
pub(super) fn check_openable(path: &Path) -> Result<()> {
    match File::options().read(true).write(true).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause).cannot("write", path),
        _ => Ok(()),
    }
}

/// Leaves either the old file or the whole new one, whenever the power fails.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = File::create(&draft)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()));
    written
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .cannot("write", path)
}

/// Finds out before a participant starts, and leaves nothing behind.
pub fn check_writable(data: &Path) -> Result<()> {
    scratch_file(data)?
        .write_all(&[0; 65_536])
        .cannot(USE_DATA, data)
}

const USE_DATA: &str = "write to the data folder";

/// A file with no name, where the data folder is or would be made.
pub fn scratch_file(data: &Path) -> Result<File> {
    let whole = std::path::absolute(data).cannot(USE_DATA, data)?;
    let existing = whole
        .ancestors()
        .find(|ancestor| ancestor.exists())
        .unwrap_or(&whole);
    if !existing.is_dir() {
        return Err(format!("{} is not a folder", existing.display())).cannot(USE_DATA, data);
    }
    tempfile::tempfile_in(existing)
        .map_err(|cause| cause.kind())
        .cannot(USE_DATA, data)
}

pub(super) fn set_read_only(path: &Path, is_read_only: bool) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    #[cfg(unix)]
    if !is_read_only {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o200);
        return fs::set_permissions(path, permissions);
    }
    permissions.set_readonly(is_read_only);
    fs::set_permissions(path, permissions)
}

pub(super) fn lock_file(path: &Path) -> Result<File> {
    File::options()
        .append(true)
        .read(true)
        .create(true)
        .open(path)
        .cannot("write", path)
}

/// The system lets go of the lock when the program ends, however it ends.
pub(super) fn lock_session(folder: &Path) -> Result<File> {
    let file = lock_file(&folder.join(super::LOCK))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Failure(format!(
            "{} is running in another window",
            folder.display()
        ))),
        // A share that has no locks can still take data.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

pub(super) fn is_running(folder: &Path) -> bool {
    let lock = File::open(folder.join(super::LOCK));
    lock.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
