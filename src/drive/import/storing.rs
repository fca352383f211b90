//! Stores every session or none, because half an import would make the next try look like a repeat.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::play::play;
use super::record::RecordedSession;
use crate::store::{self, Recorder, Roster};

/// Returns their folders.
pub fn store_all(
    sessions: &[RecordedSession],
    roster: &Roster,
    study: &str,
    data: &Path,
) -> Result<Vec<PathBuf>, store::Error> {
    let store_one = |recorded: &RecordedSession| {
        let header = roster.header_for(&recorded.enrolment(), study);
        let session = play(recorded, header).session;
        let started = session.records()[0].timestamp;
        let folder = store::name::session_folder(data, session.header(), started);
        (folder, Recorder::create(data, &session, None).err())
    };
    let (folders, failures): (Vec<_>, Vec<_>) = sessions.par_iter().map(store_one).unzip();
    match failures.into_iter().flatten().next() {
        None => Ok(folders),
        Some(cause) => {
            remove_all(&folders);
            Err(cause)
        }
    }
}

fn remove_all(folders: &[PathBuf]) {
    for folder in folders {
        store::allow_deletion(folder);
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the folder may never have been made, and the failure to store is reported"
        )]
        let _ = std::fs::remove_dir_all(folder);
    }
}
