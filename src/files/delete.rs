//! Deletes files and folders, including folders that hold read-only files such as sealed logs.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use walkdir::WalkDir;

use super::{FileError, OnPath, set_read_only};

/// Deletes a file. A file that does not exist is not an error.
pub fn delete_file(path: &Path) -> Result<(), FileError> {
    unless_gone(fs::remove_file(path)).cannot("delete", path)
}

/// Deletes a folder and everything in it. A folder that does not exist is not an error.
pub fn delete_tree(folder: &Path) -> Result<(), FileError> {
    allow_deletion(folder);
    unless_gone(fs::remove_dir_all(folder)).cannot("delete", folder)
}

/// Makes a folder's files writable, because Windows cannot delete a read-only file from a USB
/// stick or a share. Links are not followed.
pub fn allow_deletion(folder: &Path) {
    let entries = WalkDir::new(folder).follow_root_links(false).into_iter();
    for file in entries.flatten().filter(|own| own.file_type().is_file()) {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "a failure to delete the file is reported"
        )]
        let _ = set_read_only(file.path(), false);
    }
}

/// Counts a deletion as successful if the file was already gone, as when another program deleted it
/// first.
fn unless_gone(deletion: io::Result<()>) -> io::Result<()> {
    match deletion {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}
