//! A hidden file in an export's folder that lists the files that exports have written there. It is
//! how the program tells its own files from anybody else's.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::digest::sha256_of;
use crate::files::{FileError, OnPath, files_in, replace};

const FILE: &str = ".hanoi-export.json";

/// The exported files in a folder, by their paths relative to that folder.
pub type FileList = BTreeMap<PathBuf, ExportedFile>;

/// The format of the export that wrote a file, and the file's checksum at that time. In JSON it is
/// stored as a pair of strings.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "(String, String)", into = "(String, String)")]
pub struct ExportedFile {
    pub format: String,
    pub sha256: String,
}

impl ExportedFile {
    /// Whether the file at `path` is still as the export wrote it. A file that cannot be read
    /// counts as changed.
    pub fn is_unchanged(&self, path: &Path) -> bool {
        let found = File::open(path).and_then(sha256_of);
        found.is_ok_and(|sha256| sha256 == self.sha256)
    }
}

impl From<(String, String)> for ExportedFile {
    fn from((format, sha256): (String, String)) -> ExportedFile {
        ExportedFile { format, sha256 }
    }
}

impl From<ExportedFile> for (String, String) {
    fn from(written: ExportedFile) -> (String, String) {
        (written.format, written.sha256)
    }
}

pub fn read(folder: &Path) -> FileList {
    // A missing or damaged list counts as empty, which is safe: no file is then replaced.
    let bytes = fs::read(folder.join(FILE)).unwrap_or_default();
    let stored: BTreeMap<String, ExportedFile> = serde_json::from_slice(&bytes).unwrap_or_default();
    // Data format 1 stored backslashes on Windows. Those exports must still be found on any system,
    // or a withdrawal would leave a person's rows in them.
    let with_path = |(name, file): (String, _)| (name.replace('\\', "/").into(), file);
    let mut file_list: FileList = stored.into_iter().map(with_path).collect();
    file_list.retain(|name, _| stays_in_folder(name));
    file_list
}

/// Whether an export has been written to this folder.
pub fn is_export(folder: &Path) -> bool {
    folder.join(FILE).exists()
}

/// Returns the names of the files and folders directly in `folder` that no export has written.
pub fn others_in(folder: &Path) -> Result<Vec<String>, FileError> {
    let file_list = read(folder);
    let mut own: BTreeSet<&OsStr> = file_list
        .keys()
        .flat_map(|name| name.iter().next())
        .collect();
    own.insert(FILE.as_ref());
    let paths = files_in(folder)?;
    let names = paths.iter().flat_map(|path| path.file_name());
    let others: BTreeSet<&OsStr> = names.filter(|name| !own.contains(name)).collect();
    Ok(others
        .iter()
        .map(|name| name.display().to_string())
        .collect())
}

/// Returns the files that exports wrote to `folder` and that nobody has edited since. The file list
/// itself comes last.
pub fn unedited_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for (name, written) in read(folder) {
        let path = folder.join(name);
        if written.is_unchanged(&path) {
            files.push(path);
        }
    }
    files.push(folder.join(FILE));
    files
}

pub fn write(folder: &Path, file_list: &FileList) -> Result<(), FileError> {
    let path = folder.join(FILE);
    // Paths are stored with / on every system, so that the folder can move between systems.
    let mut stored = BTreeMap::new();
    for (name, written) in file_list {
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
    fn paths_are_read_with_either_slash_and_never_lead_out_of_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        let from_windows = r#"{"sub-1\\beh\\a.tsv":["bids","0"],"..\\outside":["bids","0"]}"#;
        fs::write(folder.path().join(FILE), from_windows).unwrap();
        write(folder.path(), &read(folder.path())).unwrap();
        let stored = fs::read_to_string(folder.path().join(FILE)).unwrap();
        assert_eq!(stored, r#"{"sub-1/beh/a.tsv":["bids","0"]}"#);
    }
}
