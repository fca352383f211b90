//! The list of files that exports have written to a folder, which tells them from anybody else's.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::digest::sha256_of;
use crate::files::{FileError, OnPath, files_in, replace};

const FILE: &str = ".hanoi-export.json";

/// Files by their paths within the folder.
pub type Ledger = BTreeMap<PathBuf, Written>;

/// How an export left a file. It is stored as a pair.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "(String, String)", into = "(String, String)")]
pub struct Written {
    pub format: String,
    pub sha256: String,
}

impl Written {
    /// Whether the file is still so. One that cannot be read is not.
    pub fn is_as_in(&self, path: &Path) -> bool {
        let found = File::open(path).and_then(sha256_of);
        found.is_ok_and(|sha256| sha256 == self.sha256)
    }
}

impl From<(String, String)> for Written {
    fn from((format, sha256): (String, String)) -> Written {
        Written { format, sha256 }
    }
}

impl From<Written> for (String, String) {
    fn from(written: Written) -> (String, String) {
        (written.format, written.sha256)
    }
}

pub fn read(folder: &Path) -> Ledger {
    // A ledger that is missing or damaged lists nothing, which is safe: no file is then replaced.
    let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
    let mut ledger: Ledger = serde_json::from_slice(&bytes).unwrap_or_default();
    ledger.retain(|name, _| stays_in_folder(name));
    ledger
}

/// Whether an export has been written to this folder.
pub fn is_export(folder: &Path) -> bool {
    folder.join(FILE).exists()
}

/// The names of all that lies directly in a folder, and that no export has written there.
pub fn others_in(folder: &Path) -> Result<Vec<String>, FileError> {
    let ledger = read(folder);
    let mut own: BTreeSet<&OsStr> = ledger.keys().flat_map(|name| name.iter().next()).collect();
    own.insert(FILE.as_ref());
    let paths = files_in(folder)?;
    let names = paths.iter().flat_map(|path| path.file_name());
    let others: BTreeSet<&OsStr> = names.filter(|name| !own.contains(name)).collect();
    Ok(others
        .iter()
        .map(|name| name.display().to_string())
        .collect())
}

/// What exports have left in a folder and nobody has edited since, with their ledger last.
pub fn unedited_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for (name, written) in read(folder) {
        let path = folder.join(name);
        if written.is_as_in(&path) {
            files.push(path);
        }
    }
    files.push(folder.join(FILE));
    files
}

pub fn write(folder: &Path, ledger: &Ledger) -> Result<(), FileError> {
    let path = folder.join(FILE);
    // Paths are stored with / on every system, so that the folder can move between systems.
    let mut stored = BTreeMap::new();
    for (name, written) in ledger {
        let name = name.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        stored.insert(name, written);
    }
    let bytes = serde_json::to_vec(&stored).cannot("write", &path)?;
    replace(&path, &bytes)
}

fn stays_in_folder(name: &Path) -> bool {
    name.components()
        .all(|part| matches!(part, Component::Normal(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_stored_with_slashes_and_never_lead_out_of_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        let written = Written::from(("bids".to_owned(), "0".to_owned()));
        let paths = [["sub-1", "beh", "a.tsv"], ["..", "outside", "b.tsv"]];
        let entries = paths.map(|parts| (PathBuf::from_iter(parts), written.clone()));
        write(folder.path(), &Ledger::from(entries)).unwrap();
        write(folder.path(), &read(folder.path())).unwrap();
        let stored = fs::read_to_string(folder.path().join(FILE)).unwrap();
        assert_eq!(stored, r#"{"sub-1/beh/a.tsv":["bids","0"]}"#);
    }
}
