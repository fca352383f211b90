//! Reads files and lists folders.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::{FileError, OnPath};

/// Why a file that a user named was not read.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Unreadable(#[from] FileError),
    #[error("{path} is larger than the limit of {} MB", max_bytes / 1_000_000)]
    TooLarge { path: PathBuf, max_bytes: u64 },
}

/// Reads a file that a user named. Refuses a file larger than `max_bytes` without reading the rest.
pub fn read_limited(path: &Path, max_bytes: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let file = File::open(path).cannot("read", path)?;
    file.take(max_bytes + 1)
        .read_to_end(&mut bytes)
        .cannot("read", path)?;
    if bytes.len() as u64 > max_bytes {
        let path = path.to_owned();
        return Err(ReadError::TooLarge { path, max_bytes });
    }
    Ok(bytes)
}

/// Lists the files and folders directly inside a folder, in no particular order.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).cannot("read", folder)? {
        paths.push(entry.cannot("read", folder)?.path());
    }
    Ok(paths)
}
