//! Who has been run in a study.

pub mod shared_ids;
pub mod study_folder;
pub mod withdrawn;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use uuid::Uuid;

use crate::data::computer::relocations;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::error::Error;
use crate::data::folder::search::find_sessions;
use crate::data::{access, name};
use crate::engine::session::event::Origin;
use crate::files::FileError;
use withdrawn::Withdrawn;

/// In a study's folder. Whoever adds a session or deletes one holds it.
pub(super) const STUDY_LOCK: &str = ".enrol.lock";

/// A study's sessions. Participants, pilots and simulations are each counted among their own kind.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// Oldest first. A session that is in several folders is here once.
    pub entries: Vec<RosterEntry>,
    /// Copies of sessions that have been withdrawn. They count for nothing.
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
                kept.absorb(copy);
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

    /// A roster with the same withdrawals, and no sessions.
    pub fn emptied(&self) -> Roster {
        Roster {
            withdrawn: self.withdrawn.clone(),
            ..Roster::default()
        }
    }

    /// The sessions that share their ID and visit with another by accident.
    pub fn with_shared_ids(&self) -> BTreeSet<Uuid> {
        let accidents = shared_ids::accidents(&self.entries, false).into_iter();
        let sessions = accidents.flat_map(|(sessions, _)| sessions);
        sessions.map(|entry| entry.header.session_id).collect()
    }

    /// Held from reading the roster until the new folder exists, so that two programs take turns.
    pub fn lock(data: &Path, study: &str) -> Result<File, FileError> {
        access::wait_for_lock(&name::study_folder(data, study), STUDY_LOCK)
    }

    /// The sessions that are counted together with one of this origin.
    pub(super) fn cohort(&self, origin: Origin) -> impl DoubleEndedIterator<Item = &RosterEntry> {
        let is_peer = move |entry: &&RosterEntry| entry.header.origin.cohort() == origin.cohort();
        self.entries.iter().filter(is_peer)
    }
}
