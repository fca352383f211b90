//! Remembers the sessions that continued in another data folder after their own had failed.
//!
//! Each relocation is recorded twice: here, in the user's settings, and in a note in the folder
//! that was left. Both are needed, because a folder that has vanished cannot hold a note, and
//! another computer cannot read this one's settings.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::preferences;
use crate::data::name;
use crate::files::{files_in, resolved};

const FILE: &str = "moves.json";

/// A record that one session continued in another study folder. The session's own folder is not
/// named, because its name contains a participant ID.
#[derive(PartialEq, Serialize, Deserialize)]
struct Relocation {
    session_id: Uuid,
    from: PathBuf,
    to: PathBuf,
}

/// Records in the user's settings that a session from the folder `old` has been written to the
/// folder `new`. Both paths have been resolved, because `old` may be on a share that hangs.
pub(in crate::data) fn remember(session_id: Uuid, old: &Path, new: &Path) {
    let study_folder = |session: &Path| session.parent().unwrap_or(session).to_owned();
    preferences::change_list(FILE, |relocations: &mut Vec<Relocation>| {
        let first = relocations
            .iter()
            .find(|known| known.session_id == session_id);
        let latest = Relocation {
            session_id,
            from: first.map_or(study_folder(old), |first| first.from.clone()),
            to: study_folder(new),
        };
        if !relocations.contains(&latest) {
            relocations.push(latest);
        }
    });
}

/// Lists the folders of the sessions that began at or below `folder`, and continued outside it.
pub(in crate::data) fn continuations(folder: &Path) -> Vec<PathBuf> {
    let relocations: Vec<Relocation> = preferences::read_list(FILE);
    if relocations.is_empty() {
        return vec![];
    }
    let folder = resolved(folder);
    let has_left =
        |known: &&Relocation| known.from.starts_with(&folder) && !known.to.starts_with(&folder);
    relocations
        .iter()
        .filter(has_left)
        .filter_map(find)
        .collect()
}

/// Returns the study folder in which a session began, if this computer knows that the session
/// continued elsewhere.
pub(in crate::data) fn origin_of(session_id: Uuid) -> Option<PathBuf> {
    let relocations: Vec<Relocation> = preferences::read_list(FILE);
    let first = relocations
        .into_iter()
        .find(|known| known.session_id == session_id)?;
    Some(first.from)
}

/// Finds the folder in which a session continued. Returns `None` if that folder has been taken
/// away, or its drive is not connected.
fn find(known: &Relocation) -> Option<PathBuf> {
    let mut folders = files_in(&known.to).ok()?.into_iter();
    folders.find(|folder| name::is_folder_of(folder, known.session_id))
}
