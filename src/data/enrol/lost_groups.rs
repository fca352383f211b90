//! Finds people who are stored under a group that the session file no longer has.

use std::collections::{BTreeMap, BTreeSet};

use crate::data::error::LostGroup;
use crate::data::roster::Roster;
use crate::engine::session::event::Origin;
use crate::study::Protocol;

impl Roster {
    /// Lists the groups that have sessions of this origin but are not in the session file. Imported
    /// sessions have an origin of their own, so the groups that an import names are never reported.
    pub fn lost_groups(&self, protocol: &Protocol, origin: Origin) -> Vec<LostGroup> {
        let mut lost = BTreeMap::<&str, BTreeSet<String>>::new();
        for entry in self.entries.iter().filter(|entry| !entry.is_excluded()) {
            let header = &entry.header;
            let is_assigned = header.origin == origin && !header.group.is_empty();
            if is_assigned && protocol.group(&header.group).is_none() {
                let people = lost.entry(&header.group).or_default();
                people.insert(entry.id_in_any_case());
            }
        }
        let count = |(name, people): (&str, BTreeSet<String>)| LostGroup {
            name: name.to_owned(),
            people: people.len(),
        };
        lost.into_iter().map(count).collect()
    }
}
