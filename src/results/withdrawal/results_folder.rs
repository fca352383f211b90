//! Lists and deletes the contents of a study's results folder, `NAME.results`, where the start
//! screen writes exports and reports.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::files::{FileError, OnPath, delete_file, draft, resolved};
use crate::results::written::{file_list, signature};

/// The contents of a study's results folders, sorted into the files that the program wrote and all
/// others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ResultsFolder {
    /// The folder of each export, and the file of each report.
    pub exports_and_reports: Vec<PathBuf>,
    /// Files that the program did not write, or that have been edited. They may hold somebody's own
    /// work, so they are not deleted.
    pub other_files: Vec<PathBuf>,
    /// The hidden draft folders of exports and reports, as resolved paths.
    pub drafts: Vec<PathBuf>,
    own_files: Vec<PathBuf>,
    /// Every folder that was found. A folder comes before the folders inside it.
    folders: Vec<PathBuf>,
}

impl ResultsFolder {
    pub fn in_folders(folders: &[PathBuf]) -> Result<ResultsFolder, FileError> {
        let mut results = ResultsFolder::default();
        for folder in folders.iter().filter(|folder| folder.exists()) {
            let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
            while let Some(entry) = entries.next() {
                let entry = match entry {
                    // Another withdrawal has just deleted this entry.
                    Err(cause) if has_gone(&cause) => continue,
                    other => other.cannot("read", folder)?,
                };
                if entry.file_type().is_dir() && draft::is_draft(entry.path()) {
                    results.drafts.push(resolved(entry.path()));
                    entries.skip_current_dir();
                } else if entry.depth() == 0 || entry.file_type().is_dir() {
                    results.add_folder(entry.into_path());
                } else {
                    results.add_file(entry.into_path());
                }
            }
        }
        let own: BTreeSet<&PathBuf> = results.own_files.iter().collect();
        results.other_files.retain(|path| !own.contains(path));
        Ok(results)
    }

    fn add_folder(&mut self, path: PathBuf) {
        if file_list::is_export(&path) {
            self.own_files.extend(file_list::unedited_files(&path));
            self.exports_and_reports.push(path.clone());
        }
        self.folders.push(path);
    }

    fn add_file(&mut self, path: PathBuf) {
        if signature::is_report(&path) {
            self.exports_and_reports.push(path.clone());
            self.own_files.push(path);
        } else {
            self.other_files.push(path);
        }
    }

    pub fn delete(&self) -> Result<(), FileError> {
        for path in &self.own_files {
            delete_file(path)?;
        }
        // Empty folders are deleted too, because a BIDS folder has a participant's ID in its name.
        for folder in self.folders.iter().rev() {
            #[expect(
                clippy::let_underscore_must_use,
                reason = "this fails for a folder that still holds files, which have been named"
            )]
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }
}

fn has_gone(cause: &walkdir::Error) -> bool {
    cause
        .io_error()
        .is_some_and(|cause| cause.kind() == ErrorKind::NotFound)
}
