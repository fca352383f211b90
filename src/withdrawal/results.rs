//! The results folder that the window keeps for a study.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use walkdir::WalkDir;

use crate::files::{FileError, OnPath};
use crate::{export, report};

/// Its files, sorted into the program's and everybody else's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    /// Each export's folder and each report.
    pub products: Vec<PathBuf>,
    /// Files that may hold somebody's own work, and so stay.
    pub strangers: Vec<PathBuf>,
    own_files: Vec<PathBuf>,
    /// Each comes before the folders within it.
    folders: Vec<PathBuf>,
}

impl Results {
    pub fn in_folders(folders: &[PathBuf]) -> Result<Results, FileError> {
        let mut results = Results::default();
        for folder in folders.iter().filter(|folder| folder.exists()) {
            for entry in WalkDir::new(folder).sort_by_file_name() {
                let entry = entry.cannot("read", folder)?;
                if entry.depth() == 0 || entry.file_type().is_dir() {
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
        let mut parts = path.iter().map(|part| part.to_string_lossy());
        if parts.any(|part| part.starts_with(export::DRAFT_PREFIX)) {
            self.own_files.push(path);
        } else if report::is_report(&path) {
            self.products.push(path.clone());
            self.own_files.push(path);
        } else {
            self.strangers.push(path);
        }
    }

    pub fn delete(&self) -> Result<(), FileError> {
        for path in &self.own_files {
            fs::remove_file(path).cannot("delete", path)?;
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
