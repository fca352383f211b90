//! Adds many sessions to a study at once, so that the study has all of them or none, even if the
//! program is killed.
//!
//! The sessions are written to a draft folder, and then moved into the study's folder one by one.
//! During the move, a list in the study's folder names them, which hides them from every search.
//! Deleting that list makes them all visible at once.

use std::fs;
use std::path::{Path, PathBuf};

use crate::data::folder::unfinished_import::{LIST, uncommitted_in};
use crate::data::name;
use crate::files::draft::{self, DraftFolder};
use crate::files::{FileError, OnPath, delete_file, delete_tree, replace};

/// Sessions that are being written together. They are deleted unless the batch is committed.
pub struct Batch {
    study_folder: PathBuf,
    draft: DraftFolder,
}

impl Batch {
    /// Starts a batch, and deletes whatever an unfinished earlier batch has left. The caller must
    /// hold the study's lock.
    pub fn begin(data: &Path, study: &str) -> Result<Batch, FileError> {
        let study_folder = name::study_folder(data, study);
        roll_back(&study_folder)?;
        draft::delete_abandoned_in(&study_folder)?;
        Ok(Batch {
            draft: DraftFolder::create(&study_folder, "")?,
            study_folder,
        })
    }

    /// The data folder to write the sessions under.
    pub fn data_folder(&self) -> &Path {
        self.draft.path()
    }

    /// Moves the written session folders into the study's folder, and returns their new paths.
    pub fn commit(self, written: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
        self.draft.check_whole()?;
        let moved = self.move_in(written);
        if moved.is_err() {
            roll_back(&self.study_folder)?;
        }
        moved
    }

    fn move_in(&self, written: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
        let name_of =
            |folder: &PathBuf| folder.file_name().unwrap_or_default().display().to_string();
        let names: Vec<String> = written.iter().map(name_of).collect();
        let list = self.study_folder.join(LIST);
        replace(&list, names.join("\n").as_bytes())?;
        let mut folders = Vec::new();
        for (drafted, name) in written.iter().zip(names) {
            let folder = self.study_folder.join(name);
            fs::rename(drafted, &folder).cannot("create", &folder)?;
            folders.push(folder);
        }
        fs::remove_file(&list).cannot("remove", &list)?;
        Ok(folders)
    }
}

fn roll_back(study_folder: &Path) -> Result<(), FileError> {
    for folder in uncommitted_in(study_folder) {
        delete_tree(&folder)?;
    }
    let list = study_folder.join(LIST);
    delete_file(&list)
}
