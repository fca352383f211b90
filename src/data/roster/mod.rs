//! The roster: the list of a study's stored sessions, which says who has been run.

pub mod known;
pub mod shared_ids;
pub mod study_folder;
pub mod withdrawn;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use uuid::Uuid;

use crate::data::computer::relocations;
use crate::data::error::Error;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::search::find_sessions;
use crate::data::name;
use crate::engine::session::event::Origin;
use crate::files::{FileError, OnPath, wait_for_lock};
use withdrawn::Withdrawn;

/// The lock file in a study's folder. A program holds this lock while it adds or deletes a session.
pub(super) const STUDY_LOCK: &str = ".enrol.lock";

/// A study's stored sessions. Participants, pilots and simulations are counted separately from each
/// other.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// The sessions, oldest first. A session that is stored in several folders is listed once.
    pub entries: Vec<RosterEntry>,
    /// Remaining copies of sessions that have been withdrawn. They are not counted anywhere.
    pub withdrawn_copies: Vec<RosterEntry>,
    pub(super) withdrawn: Withdrawn,
}

impl Roster {
    pub fn read(data: &Path, study: &str) -> Result<Roster, Error> {
        Roster::in_folder(&name::study_folder(data, study), study)
    }

    pub(super) fn in_folder(folder: &Path, study: &str) -> Result<Roster, Error> {
        let mut sessions = relocations::continuations(folder);
        if folder.exists() {
            sessions.splice(..0, find_sessions(folder)?);
        }
        let mut entries: Vec<RosterEntry> = sessions
            .iter()
            .filter_map(|session| RosterEntry::peek(session))
            .filter(|entry| entry.header.study == study)
            .collect();
        entries.sort_by_key(|entry| (entry.started, entry.header.session_id));
        entries.dedup_by(|copy, kept| {
            let is_copy = copy.header.session_id == kept.header.session_id;
            if is_copy {
                kept.merge_copy(copy);
            }
            is_copy
        });
        let withdrawn = Withdrawn::read([folder]);
        let is_withdrawn = |entry: &mut RosterEntry| withdrawn.has_session(entry.header.session_id);
        let withdrawn_copies = entries.extract_if(.., is_withdrawn).collect();
        Ok(Roster {
            entries,
            withdrawn_copies,
            withdrawn,
        })
    }

    /// Returns a roster that has the same withdrawals as this one, but no sessions.
    pub fn emptied(&self) -> Roster {
        Roster {
            withdrawn: self.withdrawn.clone(),
            ..Roster::default()
        }
    }

    /// Returns the sessions that have the same participant ID and visit as another by accident, and
    /// may be different people's.
    pub fn with_shared_ids(&self) -> BTreeSet<Uuid> {
        let shared = shared_ids::find_shared_ids(&self.entries, false).into_iter();
        let sessions = shared.flat_map(|(sessions, _)| sessions);
        sessions.map(|entry| entry.header.session_id).collect()
    }

    /// Waits for the study's lock. Hold it from reading the roster until the new session's folder
    /// exists, so that two programs do not enrol at the same moment.
    pub fn lock(data: &Path, study: &str) -> Result<File, FileError> {
        wait_for_lock(&name::study_folder(data, study), STUDY_LOCK)
    }

    /// Tells a running server that a session in this study's folder has been amended, by making the
    /// study's lock file longer. A folder in which nobody has been enrolled has no such file.
    pub(super) fn announce_amendment(study_folder: &Path) -> Result<(), FileError> {
        let path = study_folder.join(STUDY_LOCK);
        if !path.exists() {
            return Ok(());
        }
        let mut lock = wait_for_lock(study_folder, STUDY_LOCK)?;
        lock.write_all(b"\n").cannot("write", &path)
    }

    pub fn has_withdrawn(&self, session_id: Uuid) -> bool {
        self.withdrawn.has_session(session_id)
    }

    /// Lists the sessions that are counted together with a session of this origin.
    pub(super) fn cohort(&self, origin: Origin) -> impl DoubleEndedIterator<Item = &RosterEntry> {
        let is_peer = move |entry: &&RosterEntry| entry.header.origin.cohort() == origin.cohort();
        self.entries.iter().filter(is_peer)
    }
}
