//! Where a session goes on when its own folder fails, and how the folder that it left says so.

use std::fs;
use std::path::{Path, PathBuf};

use super::{EVENTS, MOVED};
use crate::files::absolute;

/// The data folders of last resort.
pub fn rescue_folders() -> Vec<PathBuf> {
    let parents = dirs::home_dir().into_iter().chain([std::env::temp_dir()]);
    parents.map(|parent| parent.join("hanoi-rescue")).collect()
}

/// Leaves word in the `old` folder of where its session went on.
pub(super) fn note_move(old: &Path, new: &Path) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "a full disk usually still takes the file's name, which is what matters"
    )]
    let _ = fs::write(old.join(MOVED), absolute(new).to_string_lossy().as_bytes());
}

/// The folder that this one says its session went on in.
pub(super) fn noted_move(old: &Path) -> Option<PathBuf> {
    let place = fs::read_to_string(old.join(MOVED)).ok()?;
    (!place.is_empty()).then(|| place.into())
}

/// Resuming a copy that was left behind would give one session two histories. A drive that was
/// unplugged has no note of that, so the rescue folders are searched too.
pub(super) fn went_on_in(folder: &Path) -> Option<String> {
    match fs::read_to_string(folder.join(MOVED)) {
        Ok(place) if place.is_empty() => Some(format!("another folder, as {MOVED} says")),
        Ok(place) => Some(place),
        Err(_) => Some(longer_rescued_copy(folder)?.display().to_string()),
    }
}

fn longer_rescued_copy(folder: &Path) -> Option<PathBuf> {
    let log_length = |folder: &Path| fs::metadata(folder.join(EVENTS)).map_or(0, |log| log.len());
    let study = folder.parent()?.file_name()?;
    let session = folder.file_name()?;
    rescue_folders()
        .into_iter()
        .map(|rescue| rescue.join(study).join(session))
        .find(|copy| log_length(copy) > log_length(folder))
}
