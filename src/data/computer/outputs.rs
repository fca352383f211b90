//! Remembers the exports, reports and keys that this computer has written, so that a withdrawal can
//! find them.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::preferences;
use crate::data::name;
use crate::files::resolved;

/// The list of outputs is kept in the user's settings, because an export must not write to the data
/// folder that it reads.
const FILE: &str = "outputs.json";
const MAX_OUTPUTS: usize = 1000;

/// An export, a report or a key, with the folder of sessions that it was made from. The list of
/// outputs has the latest first.
#[derive(PartialEq, Serialize, Deserialize)]
struct Output {
    sessions: PathBuf,
    out: PathBuf,
}

/// Records that the sessions at or below `sessions` are about to be written to `out`. Call this
/// before writing, because a program that is killed half-way leaves a draft there.
pub fn remember(sessions: &Path, out: &Path) {
    let sessions = resolved(sessions);
    // The list stores the folder above a session's. A session's own folder has a participant ID in
    // its name, which must not remain here after a withdrawal.
    let is_session_or_file =
        |path: &&Path| path.is_file() || name::id_in_folder_name(path).is_some();
    let mut above = sessions.ancestors().skip_while(is_session_or_file);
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

/// Forgets the outputs in these folders that no longer exist. The path of a sheet can have a
/// participant ID in it, which must not remain here after a withdrawal.
pub fn forget_deleted_in(folders: &[PathBuf]) {
    let folders: Vec<PathBuf> = folders.iter().map(|folder| resolved(folder)).collect();
    let is_inside = |out: &Path| folders.iter().any(|folder| out.starts_with(folder));
    preferences::change_list(FILE, |outputs: &mut Vec<Output>| {
        outputs.retain(|output| !is_inside(&output.out) || output.out.exists());
    });
}

/// Lists the outputs that were made from one of these folders, or from a folder above one. Some of
/// the outputs may have been deleted since.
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
