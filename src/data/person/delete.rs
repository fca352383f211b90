//! Deletes a session's folder, unless it holds files that are not the session's.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::WithdrawalError;
use crate::data::error::Error;
use crate::data::file_names::{self, AMENDMENTS, EVENTS, MANIFEST};
use crate::data::folder::lock::is_running;
use crate::data::folder::manifest::Manifest;
use crate::data::name;
use crate::files::{FileError, OnPath, allow_deletion, files_in};

/// Lists every file that the program may have put in a session's folder.
fn own_files(folder: &Path) -> Vec<PathBuf> {
    let mut names = file_names::own_files();
    if let Ok(manifest) = Manifest::read(folder) {
        names.extend(manifest.files.into_keys());
    }
    names.iter().map(|name| folder.join(name)).collect()
}

/// The files that show whose session a folder holds. They are deleted last, so that a deletion
/// which fails half-way can be repeated.
const DELETED_LAST: [&str; 3] = [EVENTS, MANIFEST, AMENDMENTS];

/// Fails if a session is running, or if its folder holds other things too. A log may have been
/// copied into any folder, and that folder's other contents must not be deleted with it.
pub fn check_folder(folder: &Path) -> Result<(), WithdrawalError> {
    if is_running(folder) {
        return Err(Error::Running(folder.to_owned()).into());
    }
    // If the folder has a session's name, any file that was put in it is assumed to be about that
    // person.
    let is_named_as_one = name::id_in_folder_name(folder).is_some();
    let own_files = own_files(folder);
    let is_unrelated =
        |path: &PathBuf| path.is_dir() || !(is_named_as_one || own_files.contains(path));
    match files_in(folder)?.into_iter().filter(is_unrelated).min() {
        Some(other_file) => Err(WithdrawalError::MoreThanASession {
            folder: folder.to_owned(),
            other_file,
        }),
        None => Ok(()),
    }
}

pub fn delete_folder(folder: &Path) -> Result<(), FileError> {
    // Two paths can lead to the same folder, in which case it has been deleted already.
    if let Ok(real) = folder.canonicalize() {
        allow_deletion(&real);
        let mut files = files_in(&real)?;
        files.sort_by_key(|path| DELETED_LAST.iter().position(|name| path.ends_with(name)));
        for path in files {
            fs::remove_file(&path).cannot("delete", &path)?;
        }
        fs::remove_dir(&real).cannot("delete", &real)?;
    }
    // A link to the folder is deleted too, because its name contains the participant ID.
    if folder.is_symlink() {
        fs::remove_dir_all(folder).cannot("delete", folder)?;
    }
    Ok(())
}
