//! What goes wrong with files, told with the file's name.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// Something that could not be done to a file: "cannot write data/x: No space left on device".
#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot {action} {path}: {cause}")]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    cause: Arc<dyn Error + Send + Sync>,
}

/// Turns any error into a `FileError`.
pub trait OnPath<T> {
    /// Names what was being done to which file.
    fn cannot(self, action: &'static str, path: &Path) -> Result<T, FileError>;
}

impl<T, E> OnPath<T> for Result<T, E>
where
    E: Into<Box<dyn Error + Send + Sync>>,
{
    fn cannot(self, action: &'static str, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError {
            action,
            path: path.to_owned(),
            cause: in_plain_words(cause.into()).into(),
        })
    }
}

/// Windows says only that a file is "being used by another process (os error 32)".
fn in_plain_words(cause: Box<dyn Error + Send + Sync>) -> Box<dyn Error + Send + Sync> {
    let first: &(dyn Error + 'static) = cause.as_ref();
    let mut chain = std::iter::successors(Some(first), |&error| error.source());
    if chain.any(|error| error.downcast_ref().is_some_and(is_held_open)) {
        return "another program, such as Excel, has it open. Close it there".into();
    }
    cause
}

fn is_held_open(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(SHARING_VIOLATION | LOCK_VIOLATION)
        )
}

/// Moves a file onto another. If that one is held open, Windows says only "access is denied", so
/// the real cause is looked for.
pub fn rename_onto(new: &Path, old: &Path) -> io::Result<()> {
    fs::rename(new, old).map_err(|cause| {
        let refusal = File::options().write(true).open(old).err();
        refusal.filter(is_held_open).unwrap_or(cause)
    })
}

/// Returns when what has been written to the file is on its disk.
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

/// Makes the folders above a file.
pub fn create_parent(path: &Path) -> Result<(), FileError> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent).cannot("write", path)?;
    }
    Ok(())
}
