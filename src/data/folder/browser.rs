//! browser.json, which says which browser may read and continue a session.
//!
//! A browser proves itself with a key that it has drawn at random. The file holds only a hash of
//! that key, which differs from session to session. So a copy of the folder opens nothing, and does
//! not show that two sessions came from the same browser.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use crate::base::digest::sha256;
use crate::data::file_names::{BROWSER, EVENTS};
use crate::files::{FileError, OnPath, replace};

/// A session counts as running in a browser until nothing has come from it for this long.
const SILENCE: Duration = Duration::from_secs(30 * 60);

/// The contents of browser.json. The default lets no browser in.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct BrowserAccess {
    key_sha256: Option<String>,
    /// The hashes of the keys that the session has been taken from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    former_keys_sha256: Vec<String>,
    /// The hash of a code that lets one other browser take the session over.
    release_sha256: Option<String>,
    /// How many rows the log had when it was last taken over. A session that had ended there may be
    /// resumed, which a participant cannot otherwise do.
    pub reopened_after: Option<u64>,
}

impl BrowserAccess {
    pub fn for_key(session: Uuid, key: &str) -> BrowserAccess {
        BrowserAccess {
            key_sha256: Some(hash(session, key)),
            ..BrowserAccess::default()
        }
    }

    /// Reads a session's file. One that is missing or damaged lets no browser in.
    pub fn read(folder: &Path) -> Result<BrowserAccess, FileError> {
        let path = folder.join(BROWSER);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => vec![],
            read => read.cannot("read", &path)?,
        };
        Ok(serde_json::from_slice(&bytes).unwrap_or_default())
    }

    pub fn write(&self, folder: &Path) -> Result<(), FileError> {
        replace(
            &folder.join(BROWSER),
            format!("{:#}\n", json!(self)).as_bytes(),
        )
    }

    pub fn is_for(&self, session: Uuid, key: &str) -> bool {
        self.key_sha256 == Some(hash(session, key))
    }

    pub fn was_for(&self, session: Uuid, key: &str) -> bool {
        self.former_keys_sha256.contains(&hash(session, key))
    }

    /// Gives the session to another browser, which uses the release code up.
    pub fn hand_to(&mut self, session: Uuid, key: &str) {
        let former = self.key_sha256.replace(hash(session, key));
        self.former_keys_sha256.extend(former);
        self.release_sha256 = None;
    }

    pub fn is_released_by(&self, session: Uuid, code: &str) -> bool {
        self.release_sha256 == Some(hash(session, code))
    }

    /// Makes `code` the only release code that works.
    pub(in crate::data) fn release_by(&mut self, session: Uuid, code: &str) {
        self.release_sha256 = Some(hash(session, code));
    }
}

fn hash(session: Uuid, secret: &str) -> String {
    sha256(format!("{session} {secret}").as_bytes())
}

/// Whether a browser has added to this session's log so lately that it may still be playing.
pub(in crate::data) fn is_recent(folder: &Path) -> bool {
    let modified = fs::metadata(folder.join(EVENTS)).and_then(|log| log.modified());
    // A date in the future comes from a network drive whose clock is fast.
    let age = |time: std::time::SystemTime| time.elapsed().unwrap_or_default();
    modified.is_ok_and(|time| age(time) < SILENCE) && folder.join(BROWSER).exists()
}
