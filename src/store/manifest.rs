//! session.json: what a resume needs, and what the session ran on.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{MANIFEST, log};
use crate::error::{Error, Result};
use crate::protocol::Plan;
use crate::session::Session;
use crate::session::event::{Header, Window};
use crate::table::text;
use crate::time::Timestamp;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub program: String,

    pub seed: u64,
    pub clock_anchor: Timestamp,
    pub operating_system: String,
    /// A copy of the log's first event, so that a damaged log still counts as its participant's.
    pub session: Header,
    /// As it was for the first trial. The log has every change.
    pub window: Option<Window>,
    /// The SHA-256 of the session file and of each file that it names.
    pub files: BTreeMap<String, String>,
    pub plan: Plan,
}

impl Manifest {
    pub(super) fn new(session: &Session, files: BTreeMap<String, String>) -> Manifest {
        let header = session.header();
        Manifest {
            format: header.format,
            program: header.program.clone(),

            seed: header.seed,
            clock_anchor: session.records()[0].timestamp,
            operating_system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            session: header.clone(),
            window: None,
            files,
            plan: session.plan().clone(),
        }
    }

    pub fn read(folder: &Path) -> Result<Manifest> {
        let read = || {
            Ok(serde_json::from_str(
                &text::decode(&fs::read(folder.join(MANIFEST))?).text,
            )?)
        };
        read().map_err(|cause: Box<dyn std::error::Error>| refusal(folder, cause))
    }

    /// The folder's copies of the session file and of what it names. `verify` reports any that is missing.
    pub fn copies(&self, folder: &Path) -> BTreeMap<String, Arc<[u8]>> {
        let names = self
            .files
            .keys()
            .filter(|name| super::copies::file_name(name) == *name);
        names
            .filter_map(|name| Some((name.clone(), fs::read(folder.join(name)).ok()?.into())))
            .collect()
    }

    /// The log can be read without this file, so only a newer format is a reason to stop.
    pub(super) fn check_format(folder: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Versioned {
            format: Value,
        }
        let bytes = fs::read(folder.join(MANIFEST)).unwrap_or_default();
        let Ok(Versioned { format }) = serde_json::from_slice(&bytes) else {
            return Ok(());
        };
        log::check_format(&json!({ "format": format })).map_err(|cause| refusal(folder, cause))
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        format!("{:#}\n", json!(self)).into_bytes()
    }
}

fn refusal(folder: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("{}: {cause}", folder.join(MANIFEST).display()))
}
