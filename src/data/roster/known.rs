//! A roster that is read again only if the study's folder has changed. Starting a session asks for the
//! roster several times, and reading thousands of sessions each time would keep the participant waiting.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::{Roster, STUDY_LOCK};
use crate::data::error::Error;
use crate::data::name;

/// The roster that was last read, with the state that its folder had just before.
#[derive(Clone, Default)]
pub struct KnownRoster {
    roster: Arc<Roster>,
    state: Option<Arc<FolderState>>,
}

/// What changes whenever a session of a study is added, continued elsewhere, amended or withdrawn.
#[derive(PartialEq)]
struct FolderState {
    study: String,
    /// Each entry of the study's folder, with the time of its latest change.
    entries: Vec<(PathBuf, SystemTime)>,
    /// The length of the study's lock file, which grows with each amendment.
    amendments: u64,
}

impl KnownRoster {
    /// Returns the study's roster as it is now.
    pub fn current(&mut self, data: &Path, study: &str) -> Result<Arc<Roster>, Error> {
        let state = FolderState::of(data, study).map(Arc::new);
        if state.is_none() || state != self.state {
            self.roster = Arc::new(Roster::read(data, study)?);
            // Only sessions that lie directly in the study's folder show in its state.
            let folder = name::study_folder(data, study);
            let mut entries = self.roster.entries.iter();
            let is_flat = entries.all(|entry| entry.folder.parent() == Some(&folder));
            self.state = state.filter(|_| is_flat);
        }
        Ok(self.roster.clone())
    }
}

impl FolderState {
    /// Returns `None` if the folder cannot be listed. Reading its roster then reports any fault.
    fn of(data: &Path, study: &str) -> Option<FolderState> {
        let folder = name::study_folder(data, study);
        let mut entries = Vec::new();
        for entry in fs::read_dir(&folder).ok()? {
            let entry = entry.ok()?;
            if entry.file_name() != STUDY_LOCK {
                entries.push((entry.path(), entry.metadata().ok()?.modified().ok()?));
            }
        }
        Some(FolderState {
            study: study.to_owned(),
            entries,
            amendments: fs::metadata(folder.join(STUDY_LOCK)).map_or(0, |lock| lock.len()),
        })
    }
}
