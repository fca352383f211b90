//! Finds out whether a session left a folder because that folder failed, and where it continued.

use std::fs;
use std::path::{Path, PathBuf};

use super::file_names::{EVENTS, MOVED};
use crate::data::computer::relocations;
use crate::data::computer::rescue_folders::rescue_folders;
use crate::engine::measure::codebook;
use crate::files::absolute;

/// Leaves word in the `old` folder of where its session went on.
pub(in crate::data) fn leave_note(old: &Path, new: &Path) {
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
pub(in crate::data) fn noted_in(old: &Path) -> Option<PathBuf> {
    Some(fs::read_to_string(old.join(MOVED)).ok()?.into())
}

/// Resuming a copy that was left behind would give one session two histories. A drive that was
/// unplugged has no note of that, so a longer copy is looked for too.
pub(in crate::data) fn went_on_in(folder: &Path) -> Option<String> {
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
