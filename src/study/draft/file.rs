//! The session file on the disk. Neither somebody else's edit nor unsaved work is ever lost.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Address, Document, Edit};
use crate::base::csv_text::BOM;
use crate::base::digest::sha256;
use crate::data::{self, name, preferences};
use crate::files::encoding::{self, NOT_TEXT};
use crate::files::{FileError, OnPath, ReadError, absolute, read_limited, rewrite};
use crate::study::sections::study::{DATA_DIR, STUDY};
use crate::study::templates::{self, Template};
use crate::study::{self, DEFAULT_DATA, MAX_BYTES};

/// A file as it was last read or written.
#[derive(Clone, Debug, PartialEq)]
pub struct SessionFile {
    pub path: PathBuf,
    /// `None` for one that does not exist yet.
    bytes: Option<Vec<u8>>,
    text: String,
}

/// Why a session file cannot be edited or saved.
#[derive(Clone, Debug, thiserror::Error)]
pub enum FileFault {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] FileError),
    #[error("{0}: {NOT_TEXT}")]
    NotText(PathBuf),
    #[error("{0} is the record of a session, and must stay as it is. Copy it to another folder")]
    Record(PathBuf),
    #[error("{0} is read-only")]
    ReadOnly(PathBuf),
    #[error("{}", study::Error::TooLarge)]
    TooLarge,
}

/// What came of saving.
pub enum Saving {
    Done(SessionFile),
    /// Nothing was written, because the file has been changed to this.
    Conflict(SessionFile),
}

/// Work that was not saved, kept among the user's settings in case the program is killed.
#[derive(Serialize, Deserialize)]
struct Unsaved {
    text: String,
    /// The hash of the text that it was begun from.
    base: String,
}

/// What became of such work when the file was opened again.
pub enum Recovered {
    Text(String),
    /// The file has changed since, so the work was put beside it.
    SetAside(PathBuf),
}

impl SessionFile {
    /// One that does not exist opens as a blank study.
    pub fn open(path: &Path) -> Result<SessionFile, FileFault> {
        let path = absolute(path);
        if path.parent().is_some_and(data::is_session_folder) {
            return Err(FileFault::Record(path));
        }
        if !path.try_exists().cannot("read", &path)? {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let text = own_text(templates::BLANK, &name);
            return Ok(SessionFile {
                path,
                bytes: None,
                text,
            });
        }
        let bytes = read_limited(&path, MAX_BYTES)?;
        let text = encoding::decode(&bytes).text;
        if text.contains('\0') {
            return Err(FileFault::NotText(path));
        }
        Ok(SessionFile {
            path,
            bytes: Some(bytes),
            text,
        })
    }

    /// Makes a folder for a new study within `parent`, with its session file and all that it names.
    pub fn create(design: &Template, name: &str, parent: &Path) -> Result<PathBuf, study::Error> {
        let words: Vec<String> = name.split_whitespace().map(name::safe).collect();
        let stem = words.join(" ");
        design.write_as(
            &absolute(parent).join(&stem),
            &stem,
            &own_text(design, name),
        )
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn exists(&self) -> bool {
        self.bytes.is_some()
    }

    /// What to check, if its text may have been misread.
    pub fn doubt(&self) -> Option<String> {
        encoding::decode(self.bytes.as_ref()?).doubt
    }

    pub fn save(&self, text: &str) -> Result<Saving, FileFault> {
        let on_disk = SessionFile::open(&self.path)?;
        if on_disk.exists() && on_disk.text == text {
            return Ok(Saving::Done(on_disk));
        }
        if on_disk.exists() && (on_disk.text != self.text || !self.exists()) {
            return Ok(Saving::Conflict(on_disk));
        }
        let bytes = self.encode(text);
        if bytes.len() as u64 > MAX_BYTES {
            return Err(FileFault::TooLarge);
        }
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).cannot("create", folder)?;
        }
        if fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(FileFault::ReadOnly(self.path.clone()));
        }
        rewrite(&self.path, &bytes)?;
        Ok(Saving::Done(SessionFile {
            path: self.path.clone(),
            bytes: Some(bytes),
            text: text.to_owned(),
        }))
    }

    /// Keeps a version that is not going to be the file's beside it, and returns where.
    pub fn set_aside(&self, text: &str) -> Result<PathBuf, FileFault> {
        Ok(data::set_aside(&self.path, &self.encode(text))?)
    }

    /// In UTF-8, with the line ends and the byte-order mark that the file has.
    fn encode(&self, text: &str) -> Vec<u8> {
        let old = self.bytes.as_deref().unwrap_or_default();
        let mark = if old.starts_with(BOM) { BOM } else { &[] };
        if old.contains(&b'\r') {
            [mark, text.replace('\n', "\r\n").as_bytes()].concat()
        } else {
            [mark, text.as_bytes()].concat()
        }
    }

    /// With the file's own text, this forgets what was kept.
    pub fn keep_unsaved(&self, text: &str) {
        if text == self.text {
            return preferences::remove(&self.name_of_unsaved());
        }
        let unsaved = Unsaved {
            text: text.to_owned(),
            base: sha256(self.text.as_bytes()),
        };
        preferences::write(
            &self.name_of_unsaved(),
            &serde_json::json!(unsaved).to_string(),
        );
    }

    pub fn recover(&self) -> Result<Option<Recovered>, FileFault> {
        let kept = preferences::read(&self.name_of_unsaved());
        let unsaved = match serde_json::from_str::<Unsaved>(&kept) {
            Ok(unsaved) if unsaved.text != self.text => unsaved,
            _ => return Ok(None),
        };
        if unsaved.base == sha256(self.text.as_bytes()) {
            return Ok(Some(Recovered::Text(unsaved.text)));
        }
        Ok(Some(Recovered::SetAside(self.set_aside(&unsaved.text)?)))
    }

    fn name_of_unsaved(&self) -> String {
        let hash = sha256(self.path.as_os_str().as_encoded_bytes());
        format!("unsaved-{hash:.16}.json")
    }
}

/// A design as a study of this name, which keeps its data beside it.
fn own_text(design: &Template, name: &str) -> String {
    let set = |key, text: &str| Edit::Set(Address::TOP.key(key), text.into());
    let edits = [set(STUDY.name, name), set(DATA_DIR.name, DEFAULT_DATA)];
    let document = Document::parse(design.text.replace("\r\n", "\n"));
    let own = document.and_then(|document| {
        edits
            .iter()
            .try_fold(document, |document, edit| document.edited(edit))
    });
    own.expect("a test makes a study of every design")
        .text()
        .to_owned()
}
