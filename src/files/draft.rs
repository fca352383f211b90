//! The hidden folder in which an export, a report or an import is written before it takes its place.
//!
//! A program that is killed leaves its draft behind, with everybody's rows in it. A draft's writer
//! holds a lock, by which others tell such a draft from one that is still in use.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{FileError, OnPath, allow_deletion, delete_tree, files_in};

const PREFIX: &str = ".hanoi-draft";
const LOCK: &str = "lock";
const CONTENT: &str = "files";

/// A draft that is being written. It is deleted when it is dropped.
pub struct Draft {
    // The lock is dropped first, because Windows deletes no file that is open.
    _lock: File,
    folder: TempDir,
    content: PathBuf,
}

impl Draft {
    /// Makes one within `folder`, with this ending to its name.
    pub fn create(folder: &Path, ending: &str) -> Result<Draft, FileError> {
        fs::create_dir_all(folder).cannot("create", folder)?;
        let create = || {
            let mut builder = tempfile::Builder::new();
            let draft = builder.prefix(PREFIX).suffix(ending).tempdir_in(folder)?;
            let lock = File::create(draft.path().join(LOCK))?;
            #[expect(
                clippy::let_underscore_must_use,
                reason = "on a share that has no locks, `check_whole` finds a deletion"
            )]
            let _ = lock.lock();
            let content = draft.path().join(CONTENT);
            fs::create_dir(&content)?;
            Ok(Draft {
                _lock: lock,
                folder: draft,
                content,
            })
        };
        // The whole error would name the draft, which means nothing to the user.
        create()
            .map_err(|cause: io::Error| io::Error::from(cause.kind()))
            .cannot("write to", folder)
    }

    /// The folder to write the files in.
    pub fn path(&self) -> &Path {
        &self.content
    }

    /// Refuses a draft that another program has deleted, and that may lack files since.
    pub fn check_whole(&self) -> Result<(), FileError> {
        fs::metadata(self.folder.path().join(LOCK)).cannot("finish", self.folder.path())?;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        allow_deletion(&self.content);
    }
}

pub fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().starts_with(PREFIX)
}

/// The drafts that lie directly in a folder, which need not exist.
pub fn drafts_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = files_in(folder).unwrap_or_default();
    paths.retain(|path| is_draft(path) && path.is_dir());
    paths
}

/// Whether the program that was writing this draft has ended.
pub fn is_abandoned(draft: &Path) -> bool {
    let lock = File::open(draft.join(LOCK));
    !lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub fn delete_abandoned_in(folder: &Path) -> Result<(), FileError> {
    let mut abandoned = drafts_in(folder)
        .into_iter()
        .filter(|draft| is_abandoned(draft));
    abandoned.try_for_each(|draft| delete_tree(&draft))
}
