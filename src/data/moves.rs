//! Where sessions went on after their own folder had failed.
//!
//! A folder that has vanished can hold no note of that, and another computer cannot read this
//! one's settings, so each move is written to both.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{EVENTS, MOVED, name, preferences, rescue_folders};
use crate::engine::measure::codebook;
use crate::files::{absolute, files_in, resolved};

const FILE: &str = "moves.json";

/// One session's move, from one study's folder to another. It names no session's own folder,
/// because that has an ID in its name.
#[derive(PartialEq, Serialize, Deserialize)]
struct Move {
    session_id: Uuid,
    from: PathBuf,
    to: PathBuf,
}

/// Notes among the user's settings that a session has been written to the folder `new`.
pub(super) fn remember(session_id: Uuid, old: &Path, new: &Path) {
    let study_folder = |session: &Path| resolved(session.parent().unwrap_or(session));
    preferences::change_list(FILE, |moves: &mut Vec<Move>| {
        let first = moves.iter().find(|known| known.session_id == session_id);
        let latest = Move {
            session_id,
            from: first.map_or(study_folder(old), |first| first.from.clone()),
            to: study_folder(new),
        };
        if !moves.contains(&latest) {
            moves.push(latest);
        }
    });
}

/// The folders of the sessions that began at or below `folder`, and went on outside it.
pub(super) fn continuations(folder: &Path) -> Vec<PathBuf> {
    let moves: Vec<Move> = preferences::read_list(FILE);
    if moves.is_empty() {
        return vec![];
    }
    let folder = resolved(folder);
    let has_left =
        |known: &&Move| known.from.starts_with(&folder) && !known.to.starts_with(&folder);
    moves.iter().filter(has_left).filter_map(find).collect()
}

/// The study's folder that a session began in, if this computer knows that it has moved.
pub(super) fn origin_of(session_id: Uuid) -> Option<PathBuf> {
    let moves: Vec<Move> = preferences::read_list(FILE);
    let first = moves
        .into_iter()
        .find(|known| known.session_id == session_id)?;
    Some(first.from)
}

/// `None` if the session has been taken away from there, or its drive is not connected.
fn find(known: &Move) -> Option<PathBuf> {
    let mut folders = files_in(&known.to).ok()?.into_iter();
    folders.find(|folder| name::is_folder_of(folder, known.session_id))
}

/// Leaves word in the `old` folder of where its session went on.
pub(super) fn leave_note(old: &Path, new: &Path) {
    let write = || fs::write(old.join(MOVED), absolute(new).to_string_lossy().as_bytes());
    // On a full disk the codebook makes room. The new folder has one, and it holds no data.
    if write().is_err() && fs::remove_file(old.join(codebook::FILE)).is_ok() {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "a note with no text still says that the session went on elsewhere"
        )]
        let _ = write();
    }
}

/// The folder that this one says its session went on in. It is empty if the disk took no text.
pub(super) fn noted_in(old: &Path) -> Option<PathBuf> {
    Some(fs::read_to_string(old.join(MOVED)).ok()?.into())
}

/// Resuming a copy that was left behind would give one session two histories. A drive that was
/// unplugged has no note of that, so a longer copy is looked for too.
pub(super) fn went_on_in(folder: &Path) -> Option<String> {
    match noted_in(folder) {
        Some(place) if place.as_os_str().is_empty() => {
            Some(format!("another folder, as {MOVED} says"))
        }
        noted => Some(noted.or_else(|| longer_copy(folder))?.display().to_string()),
    }
}

fn longer_copy(folder: &Path) -> Option<PathBuf> {
    let log_length = |folder: &Path| fs::metadata(folder.join(EVENTS)).map_or(0, |log| log.len());
    let study_folder = folder.parent()?;
    let study = study_folder.file_name()?;
    let session = folder.file_name()?;
    let mut copies = continuations(study_folder);
    copies.extend(
        rescue_folders()
            .iter()
            .map(|rescue| rescue.join(study).join(session)),
    );
    let is_longer =
        |copy: &PathBuf| copy.ends_with(session) && log_length(copy) > log_length(folder);
    copies.into_iter().find(is_longer)
}
