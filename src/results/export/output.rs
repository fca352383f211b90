//! The folder that an export goes into. It is changed only when all is written, and only in files
//! that an earlier export left and nobody has edited.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::ledger::{self, Ledger, Written};
use super::{Error, Format};
use crate::base::digest::sha256_of;
use crate::data::Collection;
use crate::files::draft::{self, Draft};
use crate::files::{FileError, OnPath, create_parent, rename_onto, unless_gone};

/// Follows the name of the format in the ledger.
const DEIDENTIFIED: &str = ", de-identified";

/// The folder to export to, and the hidden one within it where the files are written first.
pub struct Output {
    folder: PathBuf,
    draft: Draft,
    /// What the ledger calls this export's format.
    format: String,
}

/// Whether the folder has a file of an export that was de-identified, or else of one that was not.
pub fn holds_export(folder: &Path, is_deidentified: bool) -> bool {
    let ledger = ledger::read(folder);
    let mut earlier = ledger.iter().filter(|(name, _)| folder.join(name).exists());
    earlier.any(|(_, written)| written.format.ends_with(DEIDENTIFIED) == is_deidentified)
}

/// In a folder that is going to be shared no export may leave an ID, not even in a hidden file.
pub fn check_unmixed(folder: &Path, is_deidentified: bool) -> Result<(), Error> {
    let has_other_kind = holds_export(folder, !is_deidentified);
    if is_deidentified && (has_other_kind || has_draft(folder)) {
        return Err(Error::BesideIds(folder.to_owned()));
    }
    if has_other_kind {
        return Err(Error::BesideDeidentified(folder.to_owned()));
    }
    Ok(())
}

/// Whether an export or a report with IDs is being written there.
fn has_draft(folder: &Path) -> bool {
    let has_ids = |draft: &PathBuf| !draft.to_string_lossy().ends_with(DEIDENTIFIED);
    draft::drafts_in(folder).iter().any(has_ids)
}

/// Makes a draft in `folder`, whose name says whether it may be shared.
pub fn create_draft(folder: &Path, is_deidentified: bool) -> Result<Draft, FileError> {
    Draft::create(folder, kind(is_deidentified))
}

fn kind(is_deidentified: bool) -> &'static str {
    if is_deidentified { DEIDENTIFIED } else { "" }
}

impl Output {
    pub fn prepare(folder: &Path, format: Format, is_deidentified: bool) -> Result<Output, Error> {
        Ok(Output {
            folder: folder.to_owned(),
            draft: create_draft(folder, is_deidentified)?,
            format: format!("{format}{}", kind(is_deidentified)),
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

/// Creates a file, and the folders above it.
pub fn create(path: &Path) -> Result<File, FileError> {
    create_parent(path)?;
    File::create(path).cannot("write", path)
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut file = create(path)?;
    file.write_all(bytes.as_ref()).cannot("write", path)
}

pub fn write_json(path: &Path, value: &serde_json::Value) -> Result<(), FileError> {
    write(path, format!("{value:#}\n"))
}
