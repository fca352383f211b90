//! The recovery copy of unsaved work, which the editor keeps in case the program is killed.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{SessionFile, SessionFileError};
use crate::base::digest::sha256;
use crate::data::preferences;

/// The recovery copy of unsaved work. It is kept in the user's settings folder.
#[derive(Serialize, Deserialize)]
struct Unsaved {
    text: String,
    /// The hash of the saved text that the work started from.
    base: String,
}

/// What became of a recovery copy when its session file was opened again.
pub enum Recovered {
    Text(String),
    /// The session file has changed since the copy was made, so the copy was written beside it, at
    /// this path.
    SetAside(PathBuf),
}

impl SessionFile {
    /// Writes the recovery copy. If `text` is the same as the saved file, the copy is deleted
    /// instead.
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

    pub fn recover(&self) -> Result<Option<Recovered>, SessionFileError> {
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
