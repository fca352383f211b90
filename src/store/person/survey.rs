//! The session folders that have been looked at, and whose they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use crate::store::rescue::noted_move;
use crate::store::{Amendments, Error, RosterEntry, find_sessions};

/// Readable session folders, by their paths.
#[derive(Default)]
pub struct Survey(BTreeMap<PathBuf, RosterEntry>);

impl Survey {
    pub fn add_below(&mut self, folder: &Path) -> Result<(), Error> {
        for session in find_sessions(folder)? {
            self.add(session);
        }
        Ok(())
    }

    fn add(&mut self, session: PathBuf) {
        if !self.0.contains_key(&session)
            && let Some(entry) = RosterEntry::peek(&session)
        {
            self.0.insert(session, entry);
        }
    }

    /// A session may have gone on in any folder, and from there in another.
    pub fn follow_moves(&mut self, id: &str) {
        loop {
            let before = self.0.len();
            let copies = self.copies_of(id).into_iter();
            let moves: Vec<PathBuf> = copies.filter_map(|copy| noted_move(&copy.folder)).collect();
            for place in moves {
                self.add(place);
            }
            if self.0.len() == before {
                return;
            }
        }
    }

    pub fn keep_study(&mut self, study: &str) {
        self.0.retain(|_, entry| entry.header.study == study);
    }

    /// For each session, the copy that says whose it is: a backup may lack a correction.
    fn most_amended(&self) -> BTreeMap<Uuid, &RosterEntry> {
        let mut entries: Vec<&RosterEntry> = self.0.values().collect();
        entries.sort_by_key(|entry| entry.amendments.rows().len());
        let with_id = |entry: &&RosterEntry| entry.header.session_id;
        entries.iter().map(with_id).zip(entries.clone()).collect()
    }

    pub fn copies_of(&self, id: &str) -> Vec<&RosterEntry> {
        let sessions = self.most_amended();
        let is_theirs =
            |copy: &&RosterEntry| sessions[&copy.header.session_id].header.participant_id == id;
        self.0.values().filter(is_theirs).collect()
    }

    /// The sessions whose IDs differ from this in case alone. An import may hold two such people.
    pub fn alike(&self, id: &str) -> Vec<&RosterEntry> {
        let is_alike = |entry: &&RosterEntry| {
            entry.id_in_any_case() == id.to_lowercase() && entry.header.participant_id != id
        };
        self.most_amended().into_values().filter(is_alike).collect()
    }

    pub fn mistaken_for(&self, id: &str) -> Vec<&RosterEntry> {
        let is_mistaken = |entry: &&RosterEntry| {
            entry.amendments.recorded_id() == Some(id) && entry.header.participant_id != id
        };
        let sessions = self.most_amended().into_values();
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
    pub fn check_amendments(&self, id: &str) -> Result<(), Error> {
        let sessions = self.most_amended();
        for copy in self.0.values() {
            let own = copy.amendments.rows();
            if own.is_empty() {
                // That may be because they cannot be read.
                Amendments::read(&copy.folder, &copy.header)?;
            }
            let leader = sessions[&copy.header.session_id];
            let is_theirs = |entry: &RosterEntry| entry.header.participant_id == id;
            if is_theirs(copy) != is_theirs(leader) && !leader.amendments.rows().starts_with(own) {
                let [one, other] = [leader, copy].map(|entry| entry.folder.clone());
                return Err(Error::ConflictingAmendments(one, other));
            }
        }
        Ok(())
    }
}
