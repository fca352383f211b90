//! Deletes a session's folder, unless it holds files that are not the session's.

use std::fs;
use std::path::{Path, PathBuf};

use strum::VariantNames;

use super::error::WithdrawalError;
use crate::data::folder::error::Error;
use crate::data::folder::file_names::{
    AMENDMENTS, CLOCK, EVENTS, LOCK, MANIFEST, MOVED, SEAL, SESSION_FILE,
};
use crate::data::folder::lock::is_running;
use crate::data::folder::manifest::Manifest;
use crate::data::name;
use crate::engine::measure::{DataTable, codebook};
use crate::files::{FileError, OnPath, allow_deletion, files_in};

/// Every file that the program may have put in a session's folder.
fn own_files(folder: &Path) -> Vec<PathBuf> {
    let fixed = [
        EVENTS,
        SEAL,
        AMENDMENTS,
        MANIFEST,
        SESSION_FILE,
        MOVED,
        LOCK,
        CLOCK,
        codebook::FILE,
    ];
    let mut names = fixed.map(String::from).to_vec();
    let tables = DataTable::VARIANTS.iter().flat_map(|table| table.parse());
    names.extend(tables.map(DataTable::file_name));
    if let Ok(manifest) = Manifest::read(folder) {
        names.extend(manifest.files.into_keys());
    }
    names.iter().map(|name| folder.join(name)).collect()
}

/// These say whose a folder is. They go last, so that a deletion that fails can be taken up again.
const DELETED_LAST: [&str; 3] = [EVENTS, MANIFEST, AMENDMENTS];

/// A log may have been copied into any folder, whose other contents must not go with it.
pub fn check_folder(folder: &Path) -> Result<(), WithdrawalError> {
    if is_running(folder) {
        return Err(Error::Running(folder.to_owned()).into());
    }
    // Whatever has been filed under a session's name is about that person.
    let is_named_as_one = name::id_in_folder_name(folder).is_some();
    let own_files = own_files(folder);
    let is_stranger =
        |path: &PathBuf| path.is_dir() || !(is_named_as_one || own_files.contains(path));
    match files_in(folder)?.into_iter().filter(is_stranger).min() {
        Some(stranger) => Err(WithdrawalError::MoreThanASession {
            folder: folder.to_owned(),
            stranger,
        }),
        None => Ok(()),
    }
}

pub fn delete_folder(folder: &Path) -> Result<(), FileError> {
    // Two paths can lead to one folder, which has then gone already.
    if let Ok(real) = folder.canonicalize() {
        allow_deletion(&real);
        let mut files = files_in(&real)?;
        files.sort_by_key(|path| DELETED_LAST.iter().position(|name| path.ends_with(name)));
        for path in files {
            fs::remove_file(&path).cannot("delete", &path)?;
        }
        fs::remove_dir(&real).cannot("delete", &real)?;
    }
    // A link to it has the ID in its name too.
    if folder.is_symlink() {
        fs::remove_dir_all(folder).cannot("delete", folder)?;
    }
    Ok(())
}
