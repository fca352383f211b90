//! Finding and reading files. Every error names its file.

mod delete;
pub mod draft;
pub mod encoding;
mod error;
pub mod home;
pub mod media;
pub mod panics;
pub mod table;
mod write;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

pub use delete::{allow_deletion, delete_tree, unless_gone};
pub use error::{FileError, OnPath};
pub use write::{create_parent, rename_onto, replace, rewrite, set_read_only, sync, write_to_disk};

/// Why a file that a user named was not read.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Unreadable(#[from] FileError),
    #[error("{path} is larger than the limit of {} MB", max_bytes / 1_000_000)]
    TooLarge { path: PathBuf, max_bytes: u64 },
}

/// Reads a file that a user named, refusing a large one before any of it is parsed.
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

/// All that lies directly in a folder, in no order.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).cannot("read", folder)? {
        paths.push(entry.cannot("read", folder)?.path());
    }
    Ok(paths)
}

/// The whole path, or the path as it is where the current folder is unknown.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Where a path leads, through links and `..`, even if its end does not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in absolute(path).components() {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
            place = place.canonicalize().unwrap_or(place);
        }
    }
    place
}
