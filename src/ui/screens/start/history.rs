//! The studies that were used on this computer, each with its data folder, so that a restart changes neither.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::library::{self, Choice};
use crate::protocol::{Protocol, templates};
use crate::store;

const MAX_USES: usize = 100;

/// The latest use of one study.
#[derive(Serialize, Deserialize)]
struct Use {
    study: Choice,
    data: PathBuf,
    /// The session file's own `data_dir` at the time. Once that is edited, the file decides again.
    data_dir: Option<PathBuf>,
}

fn file() -> Option<PathBuf> {
    Some(library::settings_folder()?.join("used.json"))
}

/// Latest first. On a first launch there is no file.
fn uses() -> Vec<Use> {
    let bytes = file()
        .and_then(|file| fs::read(file).ok())
        .unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.to_owned())
}

/// Even if its file has gone, because another study must never take its place unnoticed.
pub fn last_study() -> Choice {
    let last = uses().into_iter().next().map(|last| last.study);
    last.unwrap_or(Choice::BuiltIn(templates::DEFAULT.name.into()))
}

pub fn data_folder(study: &Choice, protocol: &Protocol) -> Option<PathBuf> {
    let data_dir = protocol.data_dir.as_deref().map(absolute);
    uses()
        .into_iter()
        .find(|used| used.study == *study && used.data_dir == data_dir)
        .map(|used| used.data)
}

/// A home folder that cannot be written is no reason to stop a session: the start screen still names its study.
pub fn remember(study: &Choice, protocol: &Protocol, data: &Path) {
    let data_dir = protocol.data_dir.as_deref().map(absolute);
    let mut uses = uses();
    uses.retain(|used| used.study != *study);
    uses.insert(
        0,
        Use {
            study: study.clone(),
            data: absolute(data),
            data_dir,
        },
    );
    uses.truncate(MAX_USES);
    if let (Some(file), Ok(bytes)) = (file(), serde_json::to_vec_pretty(&uses)) {
        let _ = file.parent().map(fs::create_dir_all);
        let _ = store::replace(&file, &bytes);
    }
}

/// For a session file that was run from a terminal.
pub fn remember_use(file: &Path, protocol: &Protocol, data: &Path) {
    let file = absolute(file);
    library::remember(&file);
    remember(&Choice::File(file), protocol, data);
}
