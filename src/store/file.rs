//! Ways of writing a file that destroy nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, OnPath, Result};

/// A file that only grows.
pub(super) struct Growing {
    pub file: File,
    pub path: PathBuf,
    length: u64,
}

impl Growing {
    /// Makes the file hold `content`. The lines that it has already are left alone, and whatever else it
    /// holds, such as a torn row, moves to a side file.
    pub fn open(path: PathBuf, content: &[u8]) -> Result<Growing> {
        let mut found = Vec::new();
        let mut options = File::options();
        let mut file = options.read(true).write(true).create(true).open(&path).cannot("write", &path)?;
        file.read_to_end(&mut found).cannot("read", &path)?;
        let same = found.iter().zip(content).take_while(|(old, new)| old == new).count();
        let kept = if found == content { same } else { whole_lines(&found[..same]) };
        if kept < found.len() {
            set_aside(&path, &found[kept..])?;
        }
        let mut growing = Growing { file, path, length: kept as u64 };
        growing.trim().cannot("write", &growing.path)?;
        growing.append(&content[kept..])?;
        Ok(growing)
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        if let Err(cause) = self.file.write_all(bytes) {
            // If half a row cannot be taken back either, readers treat it as torn.
            let _ = self.trim();
            return Err(cause).cannot("write", &self.path);
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Writing to a file that has been deleted or moved away succeeds, so look for it by name.
    pub fn check_in_place(&self) -> Result<()> {
        if fs::metadata(&self.path).cannot("find", &self.path)?.len() < self.length {
            return Err("another program has changed it").cannot("keep", &self.path);
        }
        Ok(())
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync_data().cannot("write", &self.path)
    }

    fn trim(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }
}

/// How many bytes there are up to the last line end.
pub(super) fn whole_lines(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)
}

/// Keeps `bytes` as `NAME.aside-N`.
pub(super) fn set_aside(path: &Path, bytes: &[u8]) -> Result<()> {
    let numbered = |number| path.with_added_extension(format!("aside-{number}"));
    let side = (1..u32::MAX).map(numbered).find(|side| !side.exists()).unwrap_or_default();
    replace(&side, bytes)
}

/// Leaves either the old file or the whole new one, whenever the power fails.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let written =
        File::create(&draft).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_data()));
    written
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .cannot("write", path)
}

/// Finds out before a participant starts, and leaves nothing behind.
pub fn check_writable(data: &Path) -> Result<()> {
    scratch_file(data)?.write_all(&[0; 65_536]).cannot(USE_DATA, data)
}

const USE_DATA: &str = "write to the data folder";

/// A file with no name, where the data folder is or would be made.
pub fn scratch_file(data: &Path) -> Result<File> {
    let whole = std::path::absolute(data).cannot(USE_DATA, data)?;
    let existing = whole.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&whole);
    if !existing.is_dir() {
        return Err(format!("{} is not a folder", existing.display())).cannot(USE_DATA, data);
    }
    tempfile::tempfile_in(existing).map_err(|cause| cause.kind()).cannot(USE_DATA, data)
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
    File::options().append(true).read(true).create(true).open(path).cannot("write", path)
}

/// The system lets go of the lock when the program ends, however it ends.
pub(super) fn lock_session(folder: &Path) -> Result<File> {
    let file = lock_file(&folder.join(super::LOCK))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Error::Failure(format!("{} is running in another window", folder.display())))
        }
        // A share that has no locks can still take data.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

pub(super) fn is_running(folder: &Path) -> bool {
    let lock = File::open(folder.join(super::LOCK));
    lock.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
