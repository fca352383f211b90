//! The results folder that the window keeps for a study.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::files::{FileError, OnPath, draft, resolved, unless_gone};
use crate::results::{export, report};

/// Its files, sorted into the program's and everybody else's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// Each export's folder and each report.
    pub products: Vec<PathBuf>,
    /// Files that may hold somebody's own work, and so stay.
    pub strangers: Vec<PathBuf>,
    /// By their resolved paths.
    pub drafts: Vec<PathBuf>,
    own_files: Vec<PathBuf>,
    /// Each comes before the folders within it.
    folders: Vec<PathBuf>,
}

impl Results {
    pub fn in_folders(folders: &[PathBuf]) -> Result<Results, FileError> {
        let mut results = Results::default();
        for folder in folders.iter().filter(|folder| folder.exists()) {
            let mut entries = WalkDir::new(folder).sort_by_file_name().into_iter();
            while let Some(entry) = entries.next() {
                let entry = match entry {
                    // Another withdrawal has just deleted it.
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
        results.strangers.retain(|path| !own.contains(path));
        Ok(results)
    }

    fn add_folder(&mut self, path: PathBuf) {
        if export::is_export(&path) {
            self.own_files.extend(export::unedited_files(&path));
            self.products.push(path.clone());
        }
        self.folders.push(path);
    }

    fn add_file(&mut self, path: PathBuf) {
        if report::is_report(&path) {
            self.products.push(path.clone());
            self.own_files.push(path);
        } else {
            self.strangers.push(path);
        }
    }

    pub fn delete(&self) -> Result<(), FileError> {
        for path in &self.own_files {
            unless_gone(fs::remove_file(path)).cannot("delete", path)?;
        }
        // In BIDS, even an empty folder has an ID in its name.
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
