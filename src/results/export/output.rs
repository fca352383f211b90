//! The folder that an export goes into. It is changed only when all is written, and only in files
//! that an earlier export left and nobody has edited.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::ledger::{self, Ledger, Written};
use super::{Error, Format, sharing};
use crate::base::digest::sha256_of;
use crate::data::Collection;
use crate::files::draft::Draft;
use crate::files::{FileError, OnPath, create_parent, rename_onto, unless_gone};

/// The folder to export to, and the hidden one within it where the files are written first.
pub struct Output {
    folder: PathBuf,
    draft: Draft,
    /// What the ledger calls this export's format.
    format: String,
}

impl Output {
    pub fn prepare(folder: &Path, format: Format, is_deidentified: bool) -> Result<Output, Error> {
        Ok(Output {
            folder: folder.to_owned(),
            draft: sharing::create_draft(folder, is_deidentified)?,
            format: format!("{format}{}", sharing::suffix(is_deidentified)),
        })
    }

    pub fn draft(&self) -> &Path {
        self.draft.path()
    }

    /// Puts the draft's files in the place of any earlier export in this format.
    pub fn commit(self, collection: &Collection) -> Result<(), Error> {
        let mut ledger = ledger::read(&self.folder);
        let drafted = self.list_draft()?;
        self.draft.check_whole()?;
        drafted
            .par_iter()
            .try_for_each(|(name, _)| self.check_replaceable(name, &ledger))?;
        self.remove_outdated(&drafted, &ledger)?;

        // What has been moved is recorded even if the rest cannot be, as when Excel holds a file
        // open.
        let moved = self.move_in(drafted, &mut ledger);
        let recorded = self.record(&mut ledger);
        if let Err(cause) = collection.check_nobody_withdrew() {
            self.remove_outdated(&Ledger::new(), &ledger)?;
            self.record(&mut ledger)?;
            return Err(cause.into());
        }
        recorded?;
        moved
    }

    fn record(&self, ledger: &mut Ledger) -> Result<(), FileError> {
        ledger.retain(|name, _| self.folder.join(name).exists());
        ledger::write(&self.folder, ledger)
    }

    fn list_draft(&self) -> Result<Ledger, Error> {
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
            let written = Written {
                format: self.format.clone(),
                sha256: hash(&self.draft().join(&name))?,
            };
            Ok((name, written))
        };
        names.into_par_iter().map(entry).collect()
    }

    /// Whether a file is just as an export left it.
    fn is_ours(&self, name: &Path, ledger: &Ledger) -> bool {
        let written = ledger.get(name);
        written.is_some_and(|written| written.is_as_in(&self.folder.join(name)))
    }

    fn check_replaceable(&self, name: &Path, ledger: &Ledger) -> Result<(), Error> {
        let path = self.folder.join(name);
        let exists = path.symlink_metadata().is_ok();
        if exists && !self.is_ours(name, ledger) {
            return Err(Error::NotOurs(path));
        }
        Ok(())
    }

    /// A participant who has left the data must leave the export too.
    fn remove_outdated(&self, drafted: &Ledger, ledger: &Ledger) -> Result<(), Error> {
        for (name, written) in ledger {
            let is_outdated = written.format == self.format && !drafted.contains_key(name);
            if is_outdated && self.is_ours(name, ledger) {
                let path = self.folder.join(name);
                unless_gone(fs::remove_file(&path)).cannot("remove", &path)?;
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

    /// Moves each drafted file to its place, and enters it in the ledger.
    fn move_in(&self, drafted: Ledger, ledger: &mut Ledger) -> Result<(), Error> {
        for (name, written) in drafted {
            let path = self.folder.join(&name);
            create_parent(&path)?;
            rename_onto(&self.draft().join(&name), &path).cannot("write", &path)?;
            ledger.insert(name, written);
        }
        Ok(())
    }
}

fn hash(path: &Path) -> Result<String, FileError> {
    File::open(path).and_then(sha256_of).cannot("read", path)
}
