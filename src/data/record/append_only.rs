//! A file that is only ever added to, and that is restored if another program changes it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::repair::{Repair, restore};
use super::sync::Syncer;
use crate::base::text::whole_lines;
use crate::files::{FileError, OnPath, set_aside, sync};

#[cfg(windows)]
const SHARE_READ_AND_WRITE: u32 = 0b11;

const BLOCK_BYTES: usize = 256 * 1024;

/// An open log or table, with a copy in memory of all that it should hold.
pub struct AppendOnlyFile {
    file: File,
    path: PathBuf,
    content: Vec<u8>,
    /// The file's modification time after this program last wrote to it.
    modified: Option<SystemTime>,
    syncer: Option<Syncer>,
}

/// How thoroughly to check whether another program has changed a file.
#[derive(Clone, Copy)]
pub enum Compare {
    /// Compares the file's length and modification time. This is quick enough to do at every event,
    /// but misses a change that keeps both.
    LengthAndDate,
    EveryByte,
}

impl AppendOnlyFile {
    /// Opens a file and makes it hold `content`. Lines that are right already are left alone.
    /// Anything else in the file, such as an incomplete row, is moved to a file beside it.
    pub fn open(path: PathBuf, content: &[u8]) -> Result<AppendOnlyFile, FileError> {
        let mut file = open_undeletable(&path)?;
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

    /// Adds `bytes` to the file. When this succeeds, the file at this path ends in `bytes`, even if
    /// another program had replaced or deleted it.
    pub fn append(&mut self, bytes: &[u8], repairs: &mut Vec<Repair>) -> Result<(), FileError> {
        // The file is checked before writing, because writing would hide the modification time of
        // another program's change. It is checked again afterwards, because writing to a file that
        // has just been replaced or deleted succeeds.
        self.repair(Compare::LengthAndDate, repairs)?;
        self.write(bytes)?;
        self.repair(Compare::LengthAndDate, repairs)
    }

    /// Restores the file if another program has changed it, and records that in `repairs`.
    pub fn repair(&mut self, compare: Compare, repairs: &mut Vec<Repair>) -> Result<(), FileError> {
        if self.is_intact(compare) {
            return Ok(());
        }
        repairs.extend(restore(&self.path, &self.content)?);
        // The file is opened again even if its bytes were right, because its path may now lead to
        // another file.
        *self = AppendOnlyFile::open(self.path.clone(), &self.content)?;
        Ok(())
    }

    pub fn content(&self) -> &[u8] {
        &self.content
    }

    pub fn sync(&self) -> Result<(), FileError> {
        sync(&self.file).cannot("write", &self.path)
    }

    /// Asks for the file to be flushed to the disk, without waiting. Returns the failure of an
    /// earlier flush, if there was one.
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

    /// Whether the file still holds what was written to it. A file that cannot be examined counts
    /// as changed, and the attempt to restore it then reports the cause.
    fn is_intact(&self, compare: Compare) -> bool {
        let Ok(found) = fs::metadata(&self.path) else {
            return false;
        };
        if found.len() != self.content.len() as u64 || found.modified().ok() != self.modified {
            return false;
        }
        match compare {
            Compare::LengthAndDate => true,
            Compare::EveryByte => self.has_every_byte().unwrap_or(false),
        }
    }

    /// The file is read in blocks, because a traced session's log is large.
    fn has_every_byte(&self) -> io::Result<bool> {
        let mut file = File::open(&self.path)?;
        let mut block = vec![0; self.content.len().min(BLOCK_BYTES)];
        for due in self.content.chunks(BLOCK_BYTES) {
            let found = &mut block[..due.len()];
            file.read_exact(found)?;
            if found != due {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        if let Err(cause) = self.file.write_all(bytes) {
            #[expect(
                clippy::let_underscore_must_use,
                reason = "if half a row cannot be removed either, readers ignore it as incomplete"
            )]
            let _ = self.trim();
            return Err(cause).cannot("write", &self.path);
        }
        self.content.extend(bytes);
        // If the system gives no modification time, a change is still found by the file's length or
        // its bytes.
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

/// Opens or creates a file. Under Windows, other programs may then read and write it, but not delete
/// it. On some drives a deletion would take effect only when the file is closed, which is too late to
/// restore it.
pub(super) fn open_undeletable(path: &Path) -> Result<File, FileError> {
    let mut options = File::options();
    options.read(true).write(true).create(true);
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_WRITE);
    options.open(path).cannot("write", path)
}

/// Returns how many bytes of an existing file can stay: all of them if the file equals `content`,
/// and otherwise the whole lines before the first difference.
fn length_to_keep(found: &[u8], content: &[u8]) -> usize {
    if found == content {
        return found.len();
    }
    let pairs = found.iter().zip(content);
    let same = pairs.take_while(|(old, new)| old == new).count();
    whole_lines(&found[..same])
}
