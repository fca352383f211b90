//! The folder that an export goes into. It is changed only when all is written, and only in files
//! that an earlier export left and nobody has edited.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::ledger::{self, Ledger, Written};
use super::{Error, Format};
use crate::digest::sha256_of;
use crate::files::{FileError, OnPath, rename_onto};

/// An export that was killed leaves a folder whose name begins so.
pub const DRAFT_PREFIX: &str = ".hanoi-draft";

/// The folder to export to, and the hidden one within it where the files are written first.
pub struct Output {
    folder: PathBuf,
    draft: TempDir,
}

impl Output {
    pub fn prepare(folder: &Path) -> Result<Output, Error> {
        fs::create_dir_all(folder).cannot("create", folder)?;
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .tempdir_in(folder)
            .map_err(|cause| io::Error::from(cause.kind()))
            .cannot("write to", folder)?;
        Ok(Output {
            folder: folder.to_owned(),
            draft,
        })
    }

    pub fn draft(&self) -> &Path {
        self.draft.path()
    }

    /// Puts the draft's files in the place of any earlier export in this format.
    pub fn commit(self, format: Format) -> Result<(), Error> {
        let mut ledger = ledger::read(&self.folder);
        let drafted = self.list_draft(format)?;
        for name in drafted.keys() {
            self.check_replaceable(name, &ledger)?;
        }
        self.remove_outdated(format, &drafted, &ledger)?;

        // What has been moved is recorded even if the rest cannot be, as when Excel holds a file
        // open.
        let moved = self.move_in(drafted, &mut ledger);
        ledger.retain(|name, _| self.folder.join(name).exists());
        ledger::write(&self.folder, &ledger)?;
        moved
    }

    fn list_draft(&self, format: Format) -> Result<Ledger, Error> {
        let mut drafted = Ledger::new();
        for entry in WalkDir::new(self.draft()) {
            let entry = entry.cannot("read", self.draft())?;
            if entry.file_type().is_file()
                && let Ok(name) = entry.path().strip_prefix(self.draft())
            {
                let written = Written {
                    format: format.to_string(),
                    sha256: hash(entry.path())?,
                };
                drafted.insert(name.to_owned(), written);
            }
        }
        Ok(drafted)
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
    fn remove_outdated(
        &self,
        format: Format,
        drafted: &Ledger,
        ledger: &Ledger,
    ) -> Result<(), Error> {
        let format = format.to_string();
        for (name, written) in ledger {
            let is_outdated = written.format == format && !drafted.contains_key(name);
            if is_outdated && self.is_ours(name, ledger) {
                let path = self.folder.join(name);
                fs::remove_file(&path).cannot("remove", &path)?;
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

fn create_parent(path: &Path) -> Result<(), FileError> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent).cannot("write", path)?;
    }
    Ok(())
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
