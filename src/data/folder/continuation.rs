//! Finds out whether a session left a folder because that folder failed, and where it continued.

use std::fs;
use std::path::{Path, PathBuf};

use crate::data::computer::relocations;
use crate::data::computer::rescue_folders::rescue_folders;
use crate::data::file_names::{CONTINUATION_NOTE, EVENTS};
use crate::engine::measure::codebook;
use crate::files::absolute;

/// Writes a note in the folder `old`, which says that its session continued in the folder `new`.
pub(in crate::data) fn leave_note(old: &Path, new: &Path) {
    let write = || {
        fs::write(
            old.join(CONTINUATION_NOTE),
            absolute(new).to_string_lossy().as_bytes(),
        )
    };
    // If the disk is full, deleting the codebook makes room for the note. Nothing is lost, because
    // the codebook holds no data and the new folder has one.
    if write().is_err() && fs::remove_file(old.join(codebook::FILE)).is_ok() {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "a note with no text still says that the session went on elsewhere"
        )]
        let _ = write();
    }
}

/// Reads the note in a folder that a session has left, and returns where the session continued. The
/// path is empty if the disk was too full to take the note's text.
pub(in crate::data) fn read_note(old: &Path) -> Option<PathBuf> {
    Some(fs::read_to_string(old.join(CONTINUATION_NOTE)).ok()?.into())
}

/// Describes where the session in `folder` continued, if it did. Such a folder must not be resumed,
/// because the session would then have two different logs. A drive that was unplugged could take no
/// note, so a copy with a longer log is looked for too.
pub(in crate::data) fn continued_in(folder: &Path) -> Option<String> {
    match read_note(folder) {
        Some(place) if place.as_os_str().is_empty() => {
            Some(format!("another folder, as {CONTINUATION_NOTE} says"))
        }
        noted => Some(noted.or_else(|| longer_copy(folder))?.display().to_string()),
    }
}

fn longer_copy(folder: &Path) -> Option<PathBuf> {
    let log_length = |folder: &Path| fs::metadata(folder.join(EVENTS)).map_or(0, |log| log.len());
    let study_folder = folder.parent()?;
    let study = study_folder.file_name()?;
    let session = folder.file_name()?;
    let mut copies = relocations::continuations(study_folder);
    copies.extend(
        rescue_folders()
            .iter()
            .map(|rescue| rescue.join(study).join(session)),
    );
    let is_longer =
        |copy: &PathBuf| copy.ends_with(session) && log_length(copy) > log_length(folder);
    copies.into_iter().find(is_longer)
}
