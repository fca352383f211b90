//! Keeps the session folders that a search for a person has found, and works out whose each one is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::error::WithdrawalError;
use crate::data::error::ConflictingAmendments;
use crate::data::folder::amendments::{Amendments, most_amended};
use crate::data::folder::continuation;
use crate::data::folder::entry::RosterEntry;
use crate::data::folder::search::find_sessions_nearby;
use crate::data::name;
use crate::data::roster::shared_ids::{self, Identity};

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

    /// Records that a session folder has been seen, and returns whether this is the first time.
    /// Several paths can lead to one folder. A link to the folder itself counts separately, because
    /// the link has to be deleted too.
    fn is_new(&mut self, session: &Path) -> bool {
        let parent = session
            .parent()
            .and_then(|parent| parent.canonicalize().ok());
        let name = session.file_name().unwrap_or_default();
        self.seen
            .insert(parent.map_or(session.to_owned(), |parent| parent.join(name)))
    }

    /// Searches `places`, and adds any further copies of the sessions that have been found so far.
    /// Returns the other folders there that have this study and ID, or that cannot be read and have
    /// the ID in their names.
    pub fn add_copies_below(&mut self, places: &[PathBuf], study: &str, id: &str) -> Vec<PathBuf> {
        let known: BTreeSet<Uuid> = self.sessions().into_keys().collect();
        let mut others = Vec::new();
        for session in places.iter().flat_map(|place| find_sessions_nearby(place)) {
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

    /// Adds the folders in which the person's sessions continued. A session may have continued in
    /// any folder, and from there in yet another.
    pub fn add_continuations(&mut self, id: &str) {
        loop {
            let before = self.entries.len();
            let copies = self.copies_of(id).into_iter();
            let noted = copies.filter_map(|copy| continuation::read_note(&copy.folder));
            self.add_all(noted.filter(|place| place.is_absolute()).collect());
            if self.entries.len() == before {
                return;
            }
        }
    }

    pub fn keep_study(&mut self, study: &str) {
        self.entries.retain(|_, entry| entry.header.study == study);
    }

    /// Returns, for each session, the copy whose amendments count. That copy says whose the session
    /// is, because a backup may lack a correction.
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

    /// Fails if these sessions may belong to several people, of whom only one has withdrawn.
    pub fn check_one_person(&self, copies: &[&RosterEntry]) -> Result<(), WithdrawalError> {
        let is_theirs = |id: Uuid| copies.iter().any(|copy| copy.header.session_id == id);
        let mut sessions = self.sessions();
        let identities = Vec::from_iter(sessions.values().copied().map(Identity::of));
        let headers = sessions.values().map(|entry| &entry.header);
        let all = headers
            .zip(&identities)
            .map(|(header, identity)| (header.person(), header.visit, identity));
        let mut missed_corrections =
            shared_ids::missed_corrections(&Vec::from_iter(all)).into_iter();
        if let Some(session) = missed_corrections.find(|session| is_theirs(session.session_id)) {
            return Err(WithdrawalError::MissedCorrection(session));
        }
        sessions.retain(|&id, _| is_theirs(id));
        let mut sessions = Vec::from_iter(sessions.into_values());
        sessions.sort_by_key(|entry| entry.started);
        // Excluded sessions are checked too, because an exclusion does not say whose a session is.
        match shared_ids::find_shared_ids(sessions, true).pop() {
            Some((_, shared)) => Err(WithdrawalError::SeveralPeople(shared)),
            None => Ok(()),
        }
    }

    /// Lists the sessions whose IDs differ from `id` only in letter case. An import may hold two
    /// different people with such IDs.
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

    /// Returns the ID as it was typed. If no session has that ID, and exactly one stored ID differs
    /// from it only in letter case, that stored ID is returned instead.
    pub fn spelling_of(&self, typed: &str) -> String {
        let alike = self.alike(typed).into_iter();
        let spellings: BTreeSet<&String> =
            alike.map(|entry| &entry.header.participant_id).collect();
        match spellings.first() {
            Some(&only) if spellings.len() == 1 && self.copies_of(typed).is_empty() => only.clone(),
            _ => typed.to_owned(),
        }
    }

    /// Fails if damaged or conflicting amendments leave it unclear whether a session has this ID.
    pub fn check_amendments(&self, id: &str) -> Result<(), WithdrawalError> {
        let sessions = self.sessions();
        for copy in self.entries.values() {
            if copy.amendments.rows().is_empty() {
                // An empty list may mean that the amendments could not be read. Reading them again
                // reports that.
                Amendments::read(&copy.folder, &copy.header)?;
            }
            let counting = sessions[&copy.header.session_id];
            let is_theirs = |entry: &RosterEntry| entry.header.participant_id == id;
            if is_theirs(copy) != is_theirs(counting)
                && !counting.amendments.agree_with(&copy.amendments)
            {
                let [one, other] = [counting, copy].map(|entry| entry.folder.clone());
                return Err(WithdrawalError::ConflictingAmendments(
                    ConflictingAmendments(one, other),
                ));
            }
        }
        Ok(())
    }
}
