//! What the page keeps in the browser's storage, which outlasts a reload and is shared by all tabs.

use std::collections::BTreeMap;

use uuid::Uuid;

use crate::base::time::Micros;

/// The entry that holds the browser's key.
const KEY: &str = "hanoi:key";

/// A copy of the storage, and the changes that the script has yet to make to it.
#[derive(Default)]
pub struct Storage {
    entries: BTreeMap<String, String>,
    changes: Vec<(String, Option<String>)>,
    /// Whether a change has failed. Some entries are then in this copy alone.
    has_failed: bool,
}

impl Storage {
    pub fn replace(&mut self, entries: BTreeMap<String, String>) {
        if self.has_failed {
            self.entries.extend(entries);
        } else {
            self.entries = entries;
        }
    }

    /// Notes that the script could not make a change. Returns whether this is the first time.
    pub fn note_failure(&mut self) -> bool {
        !std::mem::replace(&mut self.has_failed, true)
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn starting_with(&self, prefix: String) -> impl Iterator<Item = (&String, &String)> {
        let from_there = self.entries.range(prefix.clone()..);
        from_there.take_while(move |(name, _)| name.starts_with(&prefix))
    }

    pub fn take_changes(&mut self) -> Vec<(String, Option<String>)> {
        std::mem::take(&mut self.changes)
    }

    pub fn entries(&self) -> &BTreeMap<String, String> {
        &self.entries
    }

    pub fn set(&mut self, name: String, value: String) {
        self.entries.insert(name.clone(), value.clone());
        self.changes.push((name, Some(value)));
    }

    pub fn remove(&mut self, name: String) {
        self.entries.remove(&name);
        self.changes.push((name, None));
    }

    pub fn remove_starting_with(&mut self, prefix: String) {
        for name in Vec::from_iter(self.starting_with(prefix).map(|(name, _)| name.clone())) {
            self.remove(name);
        }
    }

    /// The random text by which servers know this browser.
    pub fn key(&self) -> Option<&String> {
        self.entries.get(KEY)
    }

    pub fn set_key(&mut self, key: String) {
        self.set(KEY.into(), key);
    }

    /// The one tab that may add to this session's log.
    pub fn owner(&self, session: Uuid) -> Option<&String> {
        self.entries.get(&owner_entry(session))
    }

    pub fn set_owner(&mut self, session: Uuid, tab: String) {
        self.set(owner_entry(session), tab);
    }

    /// The time up to which the session ran, if that was noted when its log had exactly so many rows.
    pub fn ran_until(&self, session: Uuid, rows: usize) -> Option<Micros> {
        let (count, time) = self.entries.get(&clock_entry(session))?.split_once(' ')?;
        Micros::parse(time).filter(|_| count.parse() == Ok(rows))
    }

    pub fn set_ran_until(&mut self, session: Uuid, rows: usize, time: Micros) {
        self.set(clock_entry(session), format!("{rows} {time}"));
    }

    /// Removes what is kept of a session while it runs.
    pub fn forget(&mut self, session: Uuid) {
        self.remove(owner_entry(session));
        self.remove(clock_entry(session));
    }
}

fn owner_entry(session: Uuid) -> String {
    format!("hanoi:tab:{session}")
}

fn clock_entry(session: Uuid) -> String {
    format!("hanoi:clock:{session}")
}
