//! Holds what has been found until it is needed, so that memory does not grow with the sources.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Mutex;

use super::refusal::{MAX_FILE_BYTES, Refusal};
use crate::base::sync::lock;

/// Most of a session's files fit in this, and so take a single read.
const USUAL_FILE_BYTES: usize = 64_000;

/// The contents of a file that has been found.
pub enum Content {
    OnDisk(PathBuf),
    Spooled(Range<u64>),
}

/// A temporary file that has no name, so that not even a kill leaves anybody's rows behind.
pub struct Spool {
    file: Mutex<BufWriter<File>>,
    length: u64,
}

impl Spool {
    pub fn new(file: File) -> Spool {
        Spool {
            file: Mutex::new(BufWriter::new(file)),
            length: 0,
        }
    }

    /// Nothing may be added once anything has been read.
    pub fn add(&mut self, bytes: &[u8]) -> io::Result<Range<u64>> {
        let start = self.length;
        let mut file = lock(&self.file);
        if let Err(cause) = file.write_all(bytes) {
            // A part of the bytes may have been written, and later ones must not be misplaced.
            self.length = file.get_ref().metadata()?.len() + file.buffer().len() as u64;
            return Err(cause);
        }
        self.length += bytes.len() as u64;
        Ok(start..self.length)
    }

    pub fn read(&self, content: &Content) -> Result<Vec<u8>, Refusal> {
        match content {
            Content::OnDisk(path) => read_whole(File::open(path)?),
            Content::Spooled(range) => {
                let mut file = lock(&self.file);
                file.seek(SeekFrom::Start(range.start))?;
                read_whole(file.get_mut().take(range.end - range.start))
            }
        }
    }
}

impl Content {
    pub fn length(&self) -> u64 {
        match self {
            Content::OnDisk(path) => path.metadata().map_or(0, |file| file.len()),
            Content::Spooled(range) => range.end - range.start,
        }
    }
}

pub fn read_whole(file: impl Read) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::with_capacity(USUAL_FILE_BYTES);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    (bytes.len() as u64 <= MAX_FILE_BYTES)
        .then_some(bytes)
        .ok_or(Refusal::TooLarge)
}
