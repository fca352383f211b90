//! session.json, which holds the plan that resuming a session needs, and says which program and
//! computer ran it.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::copies::{self, Copies};
use super::media::{self, MediaList};
use crate::base::digest::sha256;
use crate::base::time::Timestamp;
use crate::data::error::Error;
use crate::data::file_names::MANIFEST;
use crate::engine::log;
use crate::engine::plan::Plan;
use crate::engine::session::event::{Event, Header, Record, Window};
use crate::files::encoding;
use crate::study::{AssetKind, Assets};

/// The contents of session.json.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub program: String,
    pub seed: u64,
    /// When the session started. For a session in a browser, it is when the server enrolled it.
    pub clock_anchor: Timestamp,
    pub operating_system: String,
    /// A copy of the log's first event, so that a session with a damaged log is still known to be
    /// its participant's.
    pub session: Header,
    /// The window as it was at the first trial. The log records every later change.
    pub window: Option<Window>,
    /// The SHA-256 of the session file and of its tables, texts and fonts, by the names of their
    /// copies.
    pub files: BTreeMap<String, String>,
    #[serde(default)]
    pub media: MediaList,
    pub plan: Plan,
}

/// The only key of session.json that every later release is sure to keep.
#[derive(Deserialize)]
struct Versioned {
    format: Value,
}

/// Fails if the text of a session.json names a newer data format than this program knows. A text that
/// cannot be read passes.
pub(in crate::data) fn check_format_of(json: &[u8]) -> Result<(), log::NewerFormat> {
    match serde_json::from_slice(json) {
        Ok(Versioned { format }) => log::check_format(&format),
        Err(_) => Ok(()),
    }
}

/// Returns the window for session.json: the last that was logged before the first trial.
pub(in crate::data) fn first_window(records: &[Record]) -> Option<Window> {
    let events = records.iter().map(|record| &record.event);
    let before_trials = events.take_while(|event| !matches!(event, Event::TrialStart(_)));
    before_trials.fold(None, |earlier, event| match event {
        Event::Window(window) => Some(*window),
        _ => earlier,
    })
}

impl Manifest {
    pub(in crate::data) fn new(
        header: &Header,
        plan: &Plan,
        clock_anchor: Timestamp,
        copies: &Copies,
        assets: &Assets,
    ) -> Manifest {
        let hashes = copies
            .iter()
            .map(|(name, bytes)| (name.clone(), sha256(bytes)));
        Manifest {
            format: header.format,
            program: header.program.clone(),
            seed: header.seed,
            clock_anchor,
            operating_system: format!("{OS} {ARCH}"),
            session: header.clone(),
            window: None,
            files: hashes.collect(),
            media: media::list(assets),
            plan: plan.clone(),
        }
    }

    pub fn read(folder: &Path) -> Result<Manifest, Error> {
        let path = folder.join(MANIFEST);
        let damaged = |cause| Error::DamagedManifest {
            manifest: path.clone(),
            cause,
        };
        let bytes = fs::read(&path).map_err(|cause| damaged(Arc::new(cause)))?;
        serde_json::from_str(&encoding::decode(&bytes).text)
            .map_err(|cause| damaged(Arc::new(cause)))
    }

    /// Reads the folder's copies of the session file and of the files that it refers to.
    pub(in crate::data) fn read_copies(&self, folder: &Path) -> Copies {
        let mut found = Copies::new();
        for name in self.files.keys() {
            // A missing copy must not keep the session from being resumed. `verify` reports it.
            if copies::file_name(name) == name
                && let Ok(bytes) = fs::read(folder.join(name))
            {
                found.insert(name.clone(), bytes.into());
            }
        }
        found
    }

    /// Fails if session.json was written in a newer data format than this program knows. Any other
    /// fault in that file is ignored here, because the log can be read without it.
    pub(in crate::data) fn check_format(folder: &Path) -> Result<(), Error> {
        let manifest = folder.join(MANIFEST);
        let bytes = fs::read(&manifest).unwrap_or_default();
        check_format_of(&bytes).map_err(|cause| Error::NewerManifest { manifest, cause })
    }

    /// Reads those of the session's pictures and sounds that are still in the study's media folder.
    pub fn read_media(&self, folder: &Path) -> Assets {
        let (found, _missing) = media::read(folder, &self.media);
        found
    }

    /// Reads the folder's copy of a file, given the name that the session file uses for it.
    pub fn read_attached(&self, folder: &Path, name: &str) -> Option<Arc<[u8]>> {
        copies::find(&self.read_copies(folder), name).cloned()
    }

    /// Reads those of the session's pictures that are still in the study's media folder.
    pub fn read_pictures(&self, folder: &Path) -> Assets {
        let mut pictures = self.media.clone();
        pictures.retain(|_, entry| entry.kind == AssetKind::Picture);
        let (found, _missing) = media::read(folder, &pictures);
        found
    }

    pub(in crate::data) fn bytes(&self) -> Vec<u8> {
        format!("{:#}\n", json!(self)).into_bytes()
    }
}
