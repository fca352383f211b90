//! Writes files so that a crash or a power cut cannot leave them half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::is_held_open;
use super::{FileError, OnPath};

/// Writes a file in one step. If the power fails, either the old file or the complete new one
/// remains.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let part = path.with_added_extension(format!("{}.part", std::process::id()));
    let replaced = write_to_disk(&part, bytes).and_then(|()| rename_onto(&part, path));
    if replaced.is_err() {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the failure to write is reported"
        )]
        let _ = fs::remove_file(&part);
    }
    replaced.cannot("write", path)
}

/// Replaces the content of one of the user's own files. A symbolic link stays a link, and the file
/// keeps its permissions.
pub fn rewrite(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let target = path.canonicalize().unwrap_or(path.to_owned());
    let earlier = fs::metadata(&target);
    replace(&target, bytes)?;
    if let Ok(earlier) = earlier {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "some drives have no permissions"
        )]
        let _ = fs::set_permissions(&target, earlier.permissions());
    }
    Ok(())
}

/// Saves `bytes` beside `path` as `NAME.aside-N`, with the first number that is free, and returns
/// the new path.
pub fn set_aside(path: &Path, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let aside = free_place_beside(path);
    replace(&aside, bytes)?;
    Ok(aside)
}

/// Returns the first path of the form `NAME.aside-N` beside `path` that does not exist.
pub fn free_place_beside(path: &Path) -> PathBuf {
    let numbered = |number: u64| path.with_added_extension(format!("aside-{number}"));
    let mut number = 1;
    while numbered(number).exists() {
        number += 1;
    }
    numbered(number)
}

pub fn write_to_disk(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    sync(&file)
}

/// Renames `new` to `old`, replacing `old`. If another program has `old` open, Windows says only
/// "access is denied", so this function opens `old` to find the real cause.
pub fn rename_onto(new: &Path, old: &Path) -> io::Result<()> {
    fs::rename(new, old).map_err(|cause| {
        let refusal = File::options().write(true).open(old).err();
        refusal.filter(is_held_open).unwrap_or(cause)
    })
}

/// Waits until everything that was written to the file has reached the disk.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        // Rust asks macOS to empty the drive's own cache too, which most network shares refuse.
        #[cfg(unix)]
        Err(cause) if is_unsupported(&cause) => Ok(rustix::fs::fsync(file)?),
        outcome => outcome,
    }
}

#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    Errno::from_io_error(error).is_some_and(|number| refusals.contains(&number))
}

/// Creates any missing folders on the path to a file.
pub fn create_parent(path: &Path) -> Result<(), FileError> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent).cannot("write", path)?;
    }
    Ok(())
}

pub fn set_read_only(path: &Path, is_read_only: bool) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    // On Unix, `set_readonly(false)` would let every user write to the file, and not only its
    // owner.
    #[cfg(unix)]
    if !is_read_only {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o200);
        return fs::set_permissions(path, permissions);
    }
    permissions.set_readonly(is_read_only);
    fs::set_permissions(path, permissions)
}
