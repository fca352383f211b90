//! Remembers the studies that were used on this computer, each with its data folder, so that the
//! program comes back to the same study and folder after a restart.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::choice::Choice;
use crate::data::preferences;
use crate::files::{absolute, resolved};
use crate::study::Protocol;

const FILE: &str = "used.json";
const MAX_USES: usize = 100;

/// The latest use of one study.
#[derive(Serialize, Deserialize)]
struct Use {
    study: Choice,
    data: PathBuf,
    /// The `data_dir` that the session file had at this use. If the file's `data_dir` has been
    /// edited since, it overrides the remembered folder.
    data_dir: Option<PathBuf>,
    /// True if the study was removed from the start screen's list. Its data folder is still
    /// remembered, in case it is opened again.
    #[serde(default)]
    is_removed: bool,
}

/// Reads the uses, latest first. A history file that is missing or damaged counts as empty.
fn uses() -> Vec<Use> {
    preferences::read_list(FILE)
}

/// Returns the study that was used last. It is returned even if its file has gone, because another
/// study must never take its place unnoticed.
pub fn last_study() -> Choice {
    let latest = uses().into_iter().next();
    let listed = latest.filter(|used| !used.is_removed);
    listed.map(|used| used.study).unwrap_or_default()
}

pub fn data_folder(study: &Choice, protocol: &Protocol) -> Option<PathBuf> {
    let data_dir = protocol.data_dir.as_deref().map(resolved);
    let is_same =
        |used: &Use| used.study == *study && used.data_dir.as_deref().map(resolved) == data_dir;
    Some(uses().into_iter().find(is_same)?.data)
}

pub fn remember(study: &Choice, protocol: &Protocol, data: &Path) {
    let latest = Use {
        study: study.clone(),
        data: absolute(data),
        data_dir: protocol.data_dir.as_deref().map(absolute),
        is_removed: false,
    };
    preferences::change_list(FILE, |uses: &mut Vec<Use>| {
        uses.retain(|used| used.study != *study);
        uses.insert(0, latest);
        uses.truncate(MAX_USES);
    });
}

pub fn mark_removed(study: &Choice) {
    preferences::change_list(FILE, |uses: &mut Vec<Use>| {
        for used in uses.iter_mut().filter(|used| used.study == *study) {
            used.is_removed = true;
        }
    });
}

pub fn studies() -> impl Iterator<Item = Choice> {
    uses().into_iter().map(|used| used.study)
}
