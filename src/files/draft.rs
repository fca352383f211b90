//! Draft folders: hidden folders in which an export, a report or an import is written before its
//! files are moved to where they belong.
//!
//! A program that is killed leaves its draft folder behind, with every participant's rows in it.
//! The writer holds a lock on a file in the folder, so that other programs can tell an abandoned
//! draft from one that is still being written.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{FileError, OnPath, allow_deletion, delete_tree, files_in, is_locked};

const PREFIX: &str = ".hanoi-draft";
const LOCK: &str = "lock";
const CONTENT: &str = "files";

/// A draft folder that this program is writing. The folder is deleted when this value is dropped.
pub struct DraftFolder {
    // This field comes first so that it is dropped first, because Windows cannot delete an open
    // file.
    _lock: File,
    folder: TempDir,
    content: PathBuf,
}

impl DraftFolder {
    /// Creates a draft folder inside `folder`, with a name that ends in `ending`.
    pub fn create(folder: &Path, ending: &str) -> Result<DraftFolder, FileError> {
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
            Ok(DraftFolder {
                _lock: lock,
                folder: draft,
                content,
            })
        };
        // Only the kind of error is kept. Its full text would name the hidden folder, which means
        // nothing to the user.
        create()
            .map_err(|cause: io::Error| io::Error::from(cause.kind()))
            .cannot("write to", folder)
    }

    /// The folder in which the caller should write its files.
    pub fn path(&self) -> &Path {
        &self.content
    }

    /// Fails if another program has deleted this draft folder, because some of its files would then
    /// be missing.
    pub fn check_whole(&self) -> Result<(), FileError> {
        fs::metadata(self.folder.path().join(LOCK)).cannot("finish", self.folder.path())?;
        Ok(())
    }
}

impl Drop for DraftFolder {
    fn drop(&mut self) {
        allow_deletion(&self.content);
    }
}

pub fn is_draft(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().starts_with(PREFIX)
}

/// Lists the draft folders directly inside `folder`. The list is empty if `folder` does not exist.
pub fn drafts_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = files_in(folder).unwrap_or_default();
    paths.retain(|path| is_draft(path) && path.is_dir());
    paths
}

/// Whether the program that was writing the draft folder has ended.
pub fn is_abandoned(draft: &Path) -> bool {
    !is_locked(&draft.join(LOCK))
}

pub fn delete_abandoned_in(folder: &Path) -> Result<(), FileError> {
    let mut abandoned = drafts_in(folder)
        .into_iter()
        .filter(|draft| is_abandoned(draft));
    abandoned.try_for_each(|draft| delete_tree(&draft))
}
