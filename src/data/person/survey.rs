//! The session folders that have been looked at, and whose they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::error::WithdrawalError;
use crate::data::folder::amendment::ConflictingAmendments;
use crate::data::folder::amendments::{Amendments, most_amended};
use crate::data::folder::continuation;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::search::find_sessions_within_reach;
use crate::data::name;
use crate::data::roster::shared_ids::{self, Claim};

/// The readable session folders in the places that have been searched.
#[derive(Default)]
pub struct Survey {
    entries: BTreeMap<PathBuf, RosterEntry>,
    seen: BTreeSet<PathBuf>,
}

impl Survey {
    pub fn add_all(&mut self, sessions: Vec<PathBuf>) {
        for session in sessions {
            if self.is_new(&session)
                && let Some(entry) = RosterEntry::peek(&session)
            {
                self.entries.insert(session, entry);
            }
        }
    }

    /// Several paths can lead to one folder. A link to it counts apart, since that is deleted too.
    fn is_new(&mut self, session: &Path) -> bool {
        let holder = session
            .parent()
            .and_then(|holder| holder.canonicalize().ok());
        let name = session.file_name().unwrap_or_default();
        self.seen
            .insert(holder.map_or(session.to_owned(), |holder| holder.join(name)))
    }

    /// Adds the copies of sessions that have been looked at. Returns the other folders that are
    /// of this study and ID, or that cannot be read and have the ID in their names.
    pub fn add_copies_below(&mut self, places: &[PathBuf], study: &str, id: &str) -> Vec<PathBuf> {
        let known: BTreeSet<Uuid> = self.sessions().into_keys().collect();
        let mut others = Vec::new();
        for session in places
            .iter()
            .flat_map(|place| find_sessions_within_reach(place))
        {
            if self.entries.contains_key(&session) {
                continue;
            }
            let entry = RosterEntry::peek(&session);
            let has_id = match &entry {
                Some(entry) => entry.header.study == study && entry.header.participant_id == id,
                None => name::id_in_folder_name(&session) == Some(&name::safe(id)),
            };
            if let Some(copy) = entry.filter(|entry| known.contains(&entry.header.session_id)) {
                if self.is_new(&session) {
                    self.entries.insert(session, copy);
                }
            } else if has_id && self.is_new(&session) {
                others.push(session);
            }
        }
        others
    }

    /// A session may have gone on in any folder, and from there in another.
    pub fn follow_moves(&mut self, id: &str) {
        loop {
            let before = self.entries.len();
            let copies = self.copies_of(id).into_iter();
            let noted = copies.filter_map(|copy| continuation::noted_in(&copy.folder));
            self.add_all(noted.filter(|place| place.is_absolute()).collect());
            if self.entries.len() == before {
                return;
            }
        }
    }

    pub fn keep_study(&mut self, study: &str) {
        self.entries.retain(|_, entry| entry.header.study == study);
    }

    /// For each session, the copy that says whose it is: a backup may lack a correction.
    fn sessions(&self) -> BTreeMap<Uuid, &RosterEntry> {
        let mut sessions = BTreeMap::new();
        for copy in self.entries.values() {
            let best = sessions.entry(copy.header.session_id).or_insert(copy);
            *best = most_amended(copy, *best);
        }
        sessions
    }

    pub fn copies_of(&self, id: &str) -> Vec<&RosterEntry> {
        let sessions = self.sessions();
        let is_theirs =
            |copy: &&RosterEntry| sessions[&copy.header.session_id].header.participant_id == id;
        self.entries.values().filter(is_theirs).collect()
    }

    /// Refuses sessions that may be of several people, of whom only one has withdrawn.
    pub fn check_one_person(&self, copies: &[&RosterEntry]) -> Result<(), WithdrawalError> {
        let is_theirs = |id: Uuid| copies.iter().any(|copy| copy.header.session_id == id);
        let mut sessions = self.sessions();
        let claims = Vec::from_iter(sessions.values().copied().map(Claim::of));
        let headers = sessions.values().map(|entry| &entry.header);
        let all = headers
            .zip(&claims)
            .map(|(header, claim)| (header.person(), header.visit, claim));
        let mut left_behind = shared_ids::left_behind(&Vec::from_iter(all)).into_iter();
        if let Some(session) = left_behind.find(|session| is_theirs(session.session_id)) {
            return Err(WithdrawalError::LeftBehind(session));
        }
        sessions.retain(|&id, _| is_theirs(id));
        let mut sessions = Vec::from_iter(sessions.into_values());
        sessions.sort_by_key(|entry| entry.started);
        // That a session has been excluded does not say whose it is.
        match shared_ids::accidents(sessions, true).pop() {
            Some((_, shared)) => Err(WithdrawalError::SeveralPeople(shared)),
            None => Ok(()),
        }
    }

    /// The sessions whose IDs differ from this in case alone. An import may hold two such people.
    pub fn alike(&self, id: &str) -> Vec<&RosterEntry> {
        let is_alike = |entry: &&RosterEntry| {
            entry.id_in_any_case() == id.to_lowercase() && entry.header.participant_id != id
        };
        self.sessions().into_values().filter(is_alike).collect()
    }

    pub fn mistaken_for(&self, id: &str) -> Vec<&RosterEntry> {
        let is_mistaken = |entry: &&RosterEntry| {
            entry.amendments.recorded_id() == Some(id) && entry.header.participant_id != id
        };
        let sessions = self.sessions().into_values();
        sessions.filter(is_mistaken).collect()
    }

    /// As it was typed, unless only one other spelling can be meant.
    pub fn spelling_of(&self, typed: &str) -> String {
        let alike = self.alike(typed).into_iter();
        let spellings: BTreeSet<&String> =
            alike.map(|entry| &entry.header.participant_id).collect();
        match spellings.first() {
            Some(&only) if spellings.len() == 1 && self.copies_of(typed).is_empty() => only.clone(),
            _ => typed.to_owned(),
        }
    }

    /// Refuses amendments that leave it open whether a session has this ID.
    pub fn check_amendments(&self, id: &str) -> Result<(), WithdrawalError> {
        let sessions = self.sessions();
        for copy in self.entries.values() {
            if copy.amendments.rows().is_empty() {
                // That may be because they cannot be read.
                Amendments::read(&copy.folder, &copy.header)?;
            }
            let leader = sessions[&copy.header.session_id];
            let is_theirs = |entry: &RosterEntry| entry.header.participant_id == id;
            if is_theirs(copy) != is_theirs(leader)
                && !leader.amendments.agree_with(&copy.amendments)
            {
                let [one, other] = [leader, copy].map(|entry| entry.folder.clone());
                return Err(WithdrawalError::ConflictingAmendments(
                    ConflictingAmendments(one, other),
                ));
            }
        }
        Ok(())
    }
}
