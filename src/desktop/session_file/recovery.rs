//! The recovery copy of unsaved work, which the editor keeps in case the program is killed.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{SessionFile, SessionFileError};
use crate::base::digest::sha256;
use crate::data::preferences;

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
