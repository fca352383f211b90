//! Moves a finished export into its folder. The folder changes only once everything has been
//! written, and the only files replaced are those that an earlier export wrote and nobody has
//! edited.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::{Error, ExportFormat};
use crate::base::digest::sha256_of;
use crate::data::DataSet;
use crate::files::draft::DraftFolder;
use crate::files::{FileError, OnPath, create_parent, delete_file, rename_onto};
use crate::results::written::file_list::{self, ExportedFile, FileList};
use crate::results::written::{mark, sharing};

/// The folder to export to, and the hidden draft folder inside it where the files are written
/// first.
pub struct ExportFolder {
    folder: PathBuf,
    draft: DraftFolder,
    /// The name that the file list records for this export's format.
    format: String,
}

impl ExportFolder {
    pub fn prepare(
        folder: &Path,
        format: ExportFormat,
        is_deidentified: bool,
    ) -> Result<ExportFolder, Error> {
        Ok(ExportFolder {
            folder: folder.to_owned(),
            draft: sharing::create_draft(folder, is_deidentified)?,
            format: format!("{format}{}", mark(is_deidentified)),
        })
    }

    pub fn draft(&self) -> &Path {
        self.draft.path()
    }

    /// Moves the draft's files into the folder, where they replace any earlier export in the same
    /// format.
    pub fn commit(self, data_set: &DataSet) -> Result<(), Error> {
        let mut file_list = file_list::read(&self.folder);
        let drafted = self.list_draft()?;
        self.draft.check_whole()?;
        drafted
            .par_iter()
            .try_for_each(|(name, _)| self.check_replaceable(name, &file_list))?;
        self.remove_outdated(&drafted, &file_list)?;

        // The files that were moved are recorded even if the others could not be, as when Excel
        // holds one open.
        let moved = self.move_in(drafted, &mut file_list);
        let recorded = self.record(&mut file_list);
        if let Err(cause) = data_set.check_nobody_withdrew() {
            self.remove_outdated(&FileList::new(), &file_list)?;
            self.record(&mut file_list)?;
            return Err(cause.into());
        }
        recorded?;
        moved
    }

    fn record(&self, file_list: &mut FileList) -> Result<(), FileError> {
        file_list.retain(|name, _| self.folder.join(name).exists());
        file_list::write(&self.folder, file_list)
    }

    fn list_draft(&self) -> Result<FileList, Error> {
        let mut names = Vec::new();
        for entry in WalkDir::new(self.draft()) {
            let entry = entry.cannot("read", self.draft())?;
            if entry.file_type().is_file()
                && let Ok(name) = entry.path().strip_prefix(self.draft())
            {
                names.push(name.to_owned());
            }
        }
        let entry = |name: PathBuf| {
            let written = ExportedFile {
                format: self.format.clone(),
                sha256: hash(&self.draft().join(&name))?,
            };
            Ok((name, written))
        };
        names.into_par_iter().map(entry).collect()
    }

    /// Whether a file was written by an export, and has not been edited since.
    fn is_unedited_export(&self, name: &Path, file_list: &FileList) -> bool {
        let written = file_list.get(name);
        written.is_some_and(|written| written.is_unchanged(&self.folder.join(name)))
    }

    fn check_replaceable(&self, name: &Path, file_list: &FileList) -> Result<(), Error> {
        let path = self.folder.join(name);
        let exists = path.symlink_metadata().is_ok();
        if exists && !self.is_unedited_export(name, file_list) {
            return Err(Error::NotOurs(path));
        }
        Ok(())
    }

    /// Deletes the files of an earlier export in this format that the new export does not have, so
    /// that a participant who is no longer in the data does not stay in the export.
    fn remove_outdated(&self, drafted: &FileList, file_list: &FileList) -> Result<(), Error> {
        for (name, written) in file_list {
            let is_outdated = written.format == self.format && !drafted.contains_key(name);
            if is_outdated && self.is_unedited_export(name, file_list) {
                let path = self.folder.join(name);
                delete_file(&path)?;
                self.remove_empty_parents(name);
            }
        }
        Ok(())
    }

    fn remove_empty_parents(&self, name: &Path) {
        for parent in name.ancestors().skip(1) {
            if parent != Path::new("") {
                #[expect(
                    clippy::let_underscore_must_use,
                    reason = "this fails for a folder that still holds files, which is to stay"
                )]
                let _ = fs::remove_dir(self.folder.join(parent));
            }
        }
    }

    /// Moves each file of the draft to its place, and adds it to the file list.
    fn move_in(&self, drafted: FileList, file_list: &mut FileList) -> Result<(), Error> {
        for (name, written) in drafted {
            let path = self.folder.join(&name);
            create_parent(&path)?;
            rename_onto(&self.draft().join(&name), &path).cannot("write", &path)?;
            file_list.insert(name, written);
        }
        Ok(())
    }
}

fn hash(path: &Path) -> Result<String, FileError> {
    File::open(path).and_then(sha256_of).cannot("read", path)
}
