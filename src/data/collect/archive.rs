//! Opens a zip archive within limits. Its files are only read, and never unpacked under their names.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::rc::Rc;

use zip::ZipArchive;

use super::refusal::Refusal;

/// How much an archive may hold, with all the archives inside it.
pub const MAX_UNPACKED_BYTES: u64 = 5_000_000_000;

/// The list of an archive's files is held in memory. This has room for some 15,000 session folders.
const MAX_LIST_BYTES: u64 = 32_000_000;

/// Each part of that list is read by itself, and counts as at least this large. So a list of many
/// short names takes no more memory than one of fewer long ones.
const LEAST_PART_BYTES: u64 = 80;

/// No table or log shrinks this much when it is zipped, so a large file that has is none of ours.
const MAX_SHRINKING: u64 = 200;
const LARGE_FILE_BYTES: u64 = 10_000_000;

/// An archive that has passed every check that needs no unpacking.
pub struct Archive {
    zip: ZipArchive<Rationed>,
    /// The index and the path of each file.
    pub files: Vec<(usize, PathBuf)>,
}

/// A file from which only so many more bytes can be read.
struct Rationed {
    file: BufReader<File>,
    left: Rc<Cell<u64>>,
}

impl Archive {
    /// `room` is how many bytes may still be unpacked. This archive's are taken from it.
    pub fn open(file: File, room: &mut u64) -> Result<Archive, Refusal> {
        let oversize = |reason: &str| Refusal::OversizeArchive(reason.into());
        let left = Rc::new(Cell::new(MAX_LIST_BYTES));
        let opened = ZipArchive::new(Rationed {
            file: BufReader::new(file),
            left: left.clone(),
        });
        if left.replace(u64::MAX) == 0 {
            return Err(oversize("lists too many files, or has been cut off"));
        }
        let mut zip = opened?;
        let mut files = Vec::new();
        let mut total = 0u64;
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index)?;
            // Windows's own tools have written backslashes.
            let name = entry.name()?.replace('\\', "/");
            let has_drive = name.get(1..2) == Some(":");
            if name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..") {
                // Dropbox writes an entry for the root.
                if name == "/" {
                    continue;
                }
                return Err(Refusal::EscapingPath(name));
            }
            let size = entry.size();
            if size > LARGE_FILE_BYTES && size / MAX_SHRINKING > entry.compressed_size() {
                let megabytes = size / 1_000_000;
                return Err(oversize(&format!(
                    "has a small file that unpacks to {megabytes} MB"
                )));
            }
            total = total.saturating_add(size);
            if !name.ends_with('/') {
                files.push((index, name.into()));
            }
        }
        let limit = format!(
            "unpacks to more than {} GB",
            MAX_UNPACKED_BYTES / 1_000_000_000
        );
        *room = room.checked_sub(total).ok_or_else(|| oversize(&limit))?;
        Ok(Archive { zip, files })
    }

    /// Reads a file, but no further than one byte past the size that the archive gives for it.
    pub fn file(&mut self, index: usize) -> Result<impl Read, Refusal> {
        let entry = self.zip.by_index(index)?;
        let size = entry.size();
        Ok(entry.take(size + 1))
    }
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&mut self.file).take(self.left.get()).read(buffer)?;
        let cost = LEAST_PART_BYTES.max(count as u64);
        self.left.set(self.left.get().saturating_sub(cost));
        Ok(count)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
