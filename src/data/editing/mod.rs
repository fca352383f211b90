//! Opens and saves the session file that the editor works on. Neither an edit made in another
//! program nor unsaved work is ever lost.

mod recovery;

use std::fs;
use std::path::{Path, PathBuf};

pub use recovery::Recovered;

use crate::base::csv_text::BOM;
use crate::data::{self, name};
use crate::files::encoding::{self, NOT_TEXT};
use crate::files::{FileError, OnPath, ReadError, absolute, read_limited, rewrite, set_aside};
use crate::study::draft::new_study_text;
use crate::study::templates::{self, Template};
use crate::study::{self, MAX_BYTES};

/// A session file as it was last read or written.
#[derive(Clone, Debug, PartialEq)]
pub struct SessionFile {
    pub path: PathBuf,
    /// The file's bytes on the disk, or `None` if the file does not exist yet.
    bytes: Option<Vec<u8>>,
    text: String,
}

/// Why a session file cannot be edited or saved.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SessionFileError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] FileError),
    #[error("{0}: {NOT_TEXT}")]
    NotText(PathBuf),
    #[error(
        "{0} is part of a stored session, and must not be changed. To edit it, copy it to another folder"
    )]
    Record(PathBuf),
    #[error("{0} is read-only")]
    ReadOnly(PathBuf),
    #[error("{}", study::Error::TooLarge)]
    TooLarge,
}

/// The result of trying to save a session file.
pub enum Saving {
    Done(SessionFile),
    /// Nothing was written, because another program has changed the file. This is the file as it is
    /// now.
    Conflict(SessionFile),
}

impl SessionFile {
    /// Reads a session file. A file that does not exist opens as a blank study.
    pub fn open(path: &Path) -> Result<SessionFile, SessionFileError> {
        let path = absolute(path);
        if path.parent().is_some_and(data::is_session_folder) {
            return Err(SessionFileError::Record(path));
        }
        if !path.try_exists().cannot("read", &path)? {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let text = new_study_text(templates::BLANK, &name);
            return Ok(SessionFile {
                path,
                bytes: None,
                text,
            });
        }
        let bytes = read_limited(&path, MAX_BYTES)?;
        let text = encoding::decode(&bytes).text;
        if text.contains('\0') {
            return Err(SessionFileError::NotText(path));
        }
        Ok(SessionFile {
            path,
            bytes: Some(bytes),
            text,
        })
    }

    /// Makes a folder for a new study within `parent`. The folder gets the session file, and every
    /// file that the session file names.
    pub fn create(design: &Template, name: &str, parent: &Path) -> Result<PathBuf, study::Error> {
        let words: Vec<String> = name.split_whitespace().map(name::safe).collect();
        let stem = words.join(" ");
        design.write_as(
            &absolute(parent).join(&stem),
            &stem,
            &new_study_text(design, name),
        )
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    /// Returns a warning if the file may have been read in the wrong encoding.
    pub fn encoding_warning(&self) -> Option<String> {
        encoding::decode(self.bytes.as_ref()?).warning
    }

    pub fn save(&self, text: &str) -> Result<Saving, SessionFileError> {
        let on_disk = SessionFile::open(&self.path)?;
        if on_disk.exists() && on_disk.text == text {
            return Ok(Saving::Done(on_disk));
        }
        if on_disk.exists() && (on_disk.text != self.text || !self.exists()) {
            return Ok(Saving::Conflict(on_disk));
        }
        let bytes = self.encode(text);
        if bytes.len() as u64 > MAX_BYTES {
            return Err(SessionFileError::TooLarge);
        }
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).cannot("create", folder)?;
        }
        if fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(SessionFileError::ReadOnly(self.path.clone()));
        }
        rewrite(&self.path, &bytes)?;
        Ok(Saving::Done(SessionFile {
            path: self.path.clone(),
            bytes: Some(bytes),
            text: text.to_owned(),
        }))
    }

    /// Writes a version of the text that will not become the file's content to a new file beside
    /// it, and returns that file's path.
    pub fn set_aside(&self, text: &str) -> Result<PathBuf, SessionFileError> {
        Ok(set_aside(&self.path, &self.encode(text))?)
    }

    /// Encodes text as UTF-8, with the line endings and the byte-order mark that the file already
    /// has.
    fn encode(&self, text: &str) -> Vec<u8> {
        let old = self.bytes.as_deref().unwrap_or_default();
        let mark = if old.starts_with(BOM) { BOM } else { &[] };
        if old.contains(&b'\r') {
            [mark, text.replace('\n', "\r\n").as_bytes()].concat()
        } else {
            [mark, text.as_bytes()].concat()
        }
    }
}

#[cfg(test)]
mod tests;
