//! A file that only grows, and is put right if another program changes it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::repair::{Repair, restore, set_aside};
use super::sync::Syncer;
use crate::base::text::whole_lines;
use crate::files::{FileError, OnPath, sync};

#[cfg(windows)]
const SHARE_READ_AND_WRITE: u32 = 0b11;

/// An open log or table, with a copy in memory of all that it should hold.
pub(super) struct AppendOnlyFile {
    file: File,
    path: PathBuf,
    content: Vec<u8>,
    /// When the file was modified, as of the last write from here.
    modified: Option<SystemTime>,
    syncer: Option<Syncer>,
}

/// What to compare in looking for a change from outside.
#[derive(Clone, Copy)]
pub(super) enum Compare {
    /// Quick enough for every event. It misses a change that keeps both the length and the date.
    LengthAndDate,
    EveryByte,
}

impl AppendOnlyFile {
    /// Makes the file hold `content`. The lines that it has already are left alone, and whatever
    /// else it holds, such as a torn row, moves to a side file.
    pub fn open(path: PathBuf, content: &[u8]) -> Result<AppendOnlyFile, FileError> {
        let mut options = File::options();
        options.read(true).write(true).create(true);
        // Nobody may remove it. On some drives that would take effect only as it is closed, when
        // nothing could restore it.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_WRITE);
        let mut file = options.open(&path).cannot("write", &path)?;
        let mut found = Vec::new();
        file.read_to_end(&mut found).cannot("read", &path)?;
        let kept = length_to_keep(&found, content);
        if kept < found.len() {
            set_aside(&path, &found[kept..])?;
        }
        found.truncate(kept);
        let mut opened = AppendOnlyFile {
            file,
            path,
            content: found,
            modified: None,
            syncer: None,
        };
        opened.trim().cannot("write", &opened.path)?;
        opened.write(&content[kept..])?;
        Ok(opened)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// When this returns, the file of this name ends in `bytes`.
    pub fn append(&mut self, bytes: &[u8], repairs: &mut Vec<Repair>) -> Result<(), FileError> {
        // Before, because writing hides the date of a change. After, because writing to a file that
        // has just been replaced or deleted succeeds.
        self.repair(Compare::LengthAndDate, repairs)?;
        self.write(bytes)?;
        self.repair(Compare::LengthAndDate, repairs)
    }

    /// Restores the file if it has been changed, and adds that to `repairs`.
    pub fn repair(&mut self, compare: Compare, repairs: &mut Vec<Repair>) -> Result<(), FileError> {
        if self.is_intact(compare) {
            return Ok(());
        }
        repairs.extend(restore(&self.path, &self.content)?);
        // Even with the right bytes, the name may now be another file's.
        *self = AppendOnlyFile::open(self.path.clone(), &self.content)?;
        Ok(())
    }

    pub fn sync(&self) -> Result<(), FileError> {
        sync(&self.file).cannot("write", &self.path)
    }

    /// Returns at once, with the failure of an earlier sync if there was one.
    pub fn sync_in_background(&mut self) -> Result<(), FileError> {
        let syncer = match &self.syncer {
            Some(syncer) => syncer,
            None => {
                let started = Syncer::start(&self.path).cannot("write", &self.path)?;
                self.syncer.insert(started)
            }
        };
        syncer.request().cannot("write", &self.path)
    }

    /// A file that cannot be looked at is not intact, and restoring it reports the cause.
    fn is_intact(&self, compare: Compare) -> bool {
        let Ok(found) = fs::metadata(&self.path) else {
            return false;
        };
        if found.len() != self.content.len() as u64 || found.modified().ok() != self.modified {
            return false;
        }
        match compare {
            Compare::LengthAndDate => true,
            Compare::EveryByte => fs::read(&self.path).is_ok_and(|found| found == self.content),
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        if let Err(cause) = self.file.write_all(bytes) {
            #[expect(
                clippy::let_underscore_must_use,
                reason = "if half a row cannot be taken back either, readers treat it as torn"
            )]
            let _ = self.trim();
            return Err(cause).cannot("write", &self.path);
        }
        self.content.extend(bytes);
        // Without a date, a change is still found by its length or its bytes.
        self.modified = self.file.metadata().and_then(|file| file.modified()).ok();
        Ok(())
    }

    /// Cuts the file to the length of `content`.
    fn trim(&mut self) -> io::Result<()> {
        let length = self.content.len() as u64;
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        Ok(())
    }
}

/// All of a file that is right, or else its whole lines before the first difference.
fn length_to_keep(found: &[u8], content: &[u8]) -> usize {
    if found == content {
        return found.len();
    }
    let pairs = found.iter().zip(content);
    let same = pairs.take_while(|(old, new)| old == new).count();
    whole_lines(&found[..same])
}
