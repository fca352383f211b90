//! A file that only grows, and is put right if another program changes it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::file::{restore, set_aside, whole_lines};
use super::sync::Syncer;
use crate::error::{OnPath, Result};

/// An open log or table, with a copy in memory of all that it should hold.
pub(super) struct Growing {
    file: File,
    path: PathBuf,
    content: Vec<u8>,
    /// When the file was modified, as of the last write from here.
    modified: Option<SystemTime>,
    syncer: Option<Syncer>,
}

/// How hard to look for a change from outside.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scrutiny {
    /// Quick enough for every event. It misses a change that keeps both the length and the date.
    LengthAndDate,
    EveryByte,
}

impl Growing {
    /// Makes the file hold `content`. The lines that it has already are left alone, and whatever else it
    /// holds, such as a torn row, moves to a side file.
    pub fn open(path: PathBuf, content: &[u8]) -> Result<Growing> {
        let mut found = Vec::new();
        let mut options = File::options();
        let mut file = options
            .read(true)
            .write(true)
            .create(true)
            .open(&path)
            .cannot("write", &path)?;
        file.read_to_end(&mut found).cannot("read", &path)?;
        let same = found
            .iter()
            .zip(content)
            .take_while(|(old, new)| old == new)
            .count();
        let kept = if found == content {
            same
        } else {
            whole_lines(&found[..same])
        };
        if kept < found.len() {
            set_aside(&path, &found[kept..])?;
        }
        found.truncate(kept);
        let mut growing = Growing {
            file,
            path,
            content: found,
            modified: None,
            syncer: None,
        };
        growing.trim().cannot("write", &growing.path)?;
        growing.write(&content[kept..])?;
        Ok(growing)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// When this returns, the file of this name ends in `bytes`. `news` is told of any repair.
    pub fn append(&mut self, bytes: &[u8], news: &mut Vec<String>) -> Result<()> {
        // Before, because writing hides the date of a change. After, because writing to a file that has just
        // been replaced or deleted succeeds.
        self.repair(Scrutiny::LengthAndDate, news)?;
        self.write(bytes)?;
        self.repair(Scrutiny::LengthAndDate, news)
    }

    /// Restores the file if it has been changed, and tells `news` so.
    pub fn repair(&mut self, scrutiny: Scrutiny, news: &mut Vec<String>) -> Result<()> {
        let looks_the_same = fs::metadata(&self.path).is_ok_and(|file| {
            file.len() == self.content.len() as u64 && file.modified().ok() == self.modified
        });
        let is_intact = looks_the_same
            && (scrutiny == Scrutiny::LengthAndDate
                || fs::read(&self.path).is_ok_and(|found| found == self.content));
        if !is_intact {
            news.extend(restore(&self.path, &self.content)?);
            // Even with the right bytes, the name may now be another file's.
            *self = Growing::open(self.path.clone(), &self.content)?;
        }
        Ok(())
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync_data().cannot("write", &self.path)
    }

    /// Returns at once, with the failure of an earlier sync if there was one.
    pub fn sync_in_background(&mut self) -> Result<()> {
        let syncer = match &self.syncer {
            Some(syncer) => syncer,
            None => self
                .syncer
                .insert(Syncer::start(&self.file).cannot("write", &self.path)?),
        };
        syncer.request().cannot("write", &self.path)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if let Err(cause) = self.file.write_all(bytes) {
            // If half a row cannot be taken back either, readers treat it as torn.
            let _ = self.trim();
            return Err(cause).cannot("write", &self.path);
        }
        self.content.extend(bytes);
        // Without a date, a change is still found by its length or its bytes.
        self.modified = self.file.metadata().and_then(|file| file.modified()).ok();
        Ok(())
    }

    fn trim(&mut self) -> io::Result<()> {
        let length = self.content.len() as u64;
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length)).map(drop)
    }
}
