//! What goes wrong with files, told with the file's name.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Something that could not be done to a file: "cannot write data/x: No space left on device".
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot {action} {path}: {cause}")]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: Arc<dyn std::error::Error + Send + Sync>,
}

/// Turns any error into a `FileError`.
pub trait OnPath<T> {
    /// Names what was being done to which file.
    fn cannot(self, action: &'static str, path: &Path) -> Result<T, FileError>;
}

impl<T, E> OnPath<T> for Result<T, E>
where
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
{
    fn cannot(self, action: &'static str, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError {
            action,
            path: path.to_owned(),
            cause: cause.into().into(),
        })
    }
}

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
