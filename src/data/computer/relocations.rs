//! Where sessions went on after their own folder had failed.
//!
//! A folder that has vanished can hold no note of that, and another computer cannot read this
//! one's settings, so each move is written to both.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::preferences;
use crate::data::name;
use crate::files::{files_in, resolved};

const FILE: &str = "moves.json";

/// One session's move, from one study's folder to another. It names no session's own folder,
/// because that has an ID in its name.
#[derive(PartialEq, Serialize, Deserialize)]
struct Relocation {
    session_id: Uuid,
    from: PathBuf,
    to: PathBuf,
}

/// Notes among the user's settings that a session has been written to the folder `new`.
pub(in crate::data) fn remember(session_id: Uuid, old: &Path, new: &Path) {
    let study_folder = |session: &Path| resolved(session.parent().unwrap_or(session));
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

/// The folders of the sessions that began at or below `folder`, and went on outside it.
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

/// The study's folder that a session began in, if this computer knows that it has moved.
pub(in crate::data) fn origin_of(session_id: Uuid) -> Option<PathBuf> {
    let relocations: Vec<Relocation> = preferences::read_list(FILE);
    let first = relocations
        .into_iter()
        .find(|known| known.session_id == session_id)?;
    Some(first.from)
}

/// `None` if the session has been taken away from there, or its drive is not connected.
fn find(known: &Relocation) -> Option<PathBuf> {
    let mut folders = files_in(&known.to).ok()?.into_iter();
    folders.find(|folder| name::is_folder_of(folder, known.session_id))
}
