//! The folder that an export goes into. It is changed only when all is written, and only in files that an
//! earlier export left and nobody has edited.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::Format;
use crate::digest::sha256_of;
use crate::error::{Error, OnPath, Result};
use crate::store;

/// The format and the SHA-256 of each file that exports have written.
const LEDGER: &str = ".hanoi-export.json";
type Ledger = BTreeMap<PathBuf, (String, String)>;

pub struct Output {
    folder: PathBuf,
    draft: TempDir,
}

impl Output {
    pub fn prepare(folder: &Path) -> Result<Output> {
        fs::create_dir_all(folder).cannot("create", folder)?;
        let draft = tempfile::Builder::new()
            .prefix(".hanoi-draft")
            .tempdir_in(folder);
        Ok(Output {
            folder: folder.to_owned(),
            draft: draft
                .map_err(|cause| cause.kind())
                .cannot("write to", folder)?,
        })
    }

    pub fn draft(&self) -> &Path {
        self.draft.path()
    }

    pub fn commit(self, format: Format) -> Result<()> {
        let ledger_path = self.folder.join(LEDGER);
        let mut ledger: Ledger =
            serde_json::from_slice(&fs::read(&ledger_path).unwrap_or_default()).unwrap_or_default();
        ledger.retain(|name, _| {
            name.components()
                .all(|part| matches!(part, std::path::Component::Normal(_)))
        });
        let mut fresh = Ledger::new();
        for entry in WalkDir::new(self.draft()) {
            let entry = entry.cannot("read", self.draft())?;
            if let (true, Ok(name)) = (
                entry.file_type().is_file(),
                entry.path().strip_prefix(self.draft()),
            ) {
                fresh.insert(name.to_owned(), (format.to_string(), hash(entry.path())?));
            }
        }
        let is_ours = |name: &PathBuf| {
            ledger.get(name).is_some_and(|(_, written)| {
                hash(&self.folder.join(name)).is_ok_and(|now| now == *written)
            })
        };
        if let Some(name) = fresh
            .keys()
            .find(|name| self.folder.join(name).symlink_metadata().is_ok() && !is_ours(name))
        {
            return Err(Error::Input(format!(
                "{} exists, and was not written by an export or has been edited since. Move it, or export to another folder",
                self.folder.join(name).display()
            )));
        }
        // A participant who has left the data must leave the export too.
        let outdated = ledger
            .iter()
            .filter(|(name, (kind, _))| *kind == format.to_string() && !fresh.contains_key(*name));
        for (name, _) in outdated.filter(|(name, _)| is_ours(name)) {
            fs::remove_file(self.folder.join(name)).cannot("remove", &self.folder.join(name))?;
            let parents = name
                .ancestors()
                .skip(1)
                .filter(|parent| *parent != Path::new(""));
            parents.for_each(|parent| _ = fs::remove_dir(self.folder.join(parent)));
        }
        // What has been moved is recorded even if the rest cannot be, as when Excel holds a file open.
        let moved = fresh.into_iter().try_for_each(|(name, written)| {
            let path = self.folder.join(&name);
            let parent = path.parent().unwrap_or(&self.folder);
            fs::create_dir_all(parent)
                .and_then(|()| fs::rename(self.draft().join(&name), &path))
                .cannot("write", &path)?;
            ledger.insert(name, written);
            Ok(())
        });
        ledger.retain(|name, _| self.folder.join(name).exists());
        store::replace(
            &ledger_path,
            &serde_json::to_vec(&ledger).cannot("write", &ledger_path)?,
        )
        .and(moved)
    }
}

fn hash(path: &Path) -> Result<String> {
    File::open(path).and_then(sha256_of).cannot("read", path)
}

pub fn create(path: &Path) -> Result<File> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create(path))
        .cannot("write", path)
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    std::io::Write::write_all(&mut create(path)?, bytes.as_ref()).cannot("write", path)
}

pub fn write_json(path: &Path, value: &serde_json::Value) -> Result<()> {
    write(path, format!("{value:#}\n"))
}
