//! The exports, reports and keys that this computer has written, so that a withdrawal finds them.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::preferences;
use crate::data::name;
use crate::files::resolved;

/// Among the user's settings, because an export must not write to the data that it reads.
const FILE: &str = "outputs.json";
const MAX_OUTPUTS: usize = 1000;

/// An export, a report or a key, with the folder that it was made from. The list has the latest first.
#[derive(PartialEq, Serialize, Deserialize)]
struct Output {
    sessions: PathBuf,
    out: PathBuf,
}

/// Notes that the sessions at or below one path are about to be written to another. That comes
/// first, because a program that is killed leaves a draft there.
pub fn remember(sessions: &Path, out: &Path) {
    let sessions = resolved(sessions);
    // A session's own folder has an ID in its name, and this list outlives it.
    let is_of_a_session = |path: &&Path| path.is_file() || name::id_in_folder_name(path).is_some();
    let mut above = sessions.ancestors().skip_while(is_of_a_session);
    let latest = Output {
        sessions: above.next().unwrap_or(&sessions).to_owned(),
        out: resolved(out),
    };
    preferences::change_list(FILE, |outputs| {
        outputs.retain(|output| *output != latest);
        outputs.insert(0, latest);
        outputs.truncate(MAX_OUTPUTS);
    });
}

/// The outputs that were made from any folder above these. Some may have gone since.
pub fn made_from(folders: &[PathBuf]) -> Vec<PathBuf> {
    let folders: Vec<PathBuf> = folders.iter().map(|folder| resolved(folder)).collect();
    let mut outputs: Vec<Output> = preferences::read_list(FILE);
    outputs.retain(|output| {
        folders
            .iter()
            .any(|folder| folder.starts_with(&output.sessions))
    });
    outputs.into_iter().map(|output| output.out).collect()
}
