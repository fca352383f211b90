//! A roster that is kept in memory, for a server that enrols people faster than it could read the
//! study's folder again for each.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::group_counts::{Dropouts, GroupCounts};
use crate::data::error::Error;
use crate::data::folder::entry::RosterEntry;
use crate::data::name;
use crate::data::roster::{Roster, STUDY_LOCK};
use crate::engine::session::event::Origin;
use crate::study::Protocol;

/// The sessions of one cohort of a study, as of the last `refresh`.
pub struct WatchedRoster {
    data: PathBuf,
    origin: Origin,
    roster: Roster,
    /// The indices of each person's entries, by their ID in lower case.
    people: BTreeMap<String, Vec<usize>>,
    counts: GroupCounts,
    seen: Listing,
}

/// What tells that another program has added, deleted or amended a session.
#[derive(PartialEq)]
struct Listing {
    /// The sum of the hashes of the names in the study's folder.
    names: u64,
    /// The length of the study's lock file, which grows with each amendment.
    amendments: u64,
}

impl WatchedRoster {
    pub fn read(data: &Path, protocol: &Protocol, origin: Origin) -> Result<WatchedRoster, Error> {
        // The folder is listed first, so that a change during the reading is seen the next time.
        let seen = Listing::of(&name::study_folder(data, &protocol.study));
        let roster = Roster::read(data, &protocol.study)?;
        let mut watched = WatchedRoster {
            data: data.to_owned(),
            origin,
            roster: roster.emptied(),
            people: BTreeMap::new(),
            counts: roster.group_counts(protocol),
            seen,
        };
        for entry in roster.entries {
            if entry.header.origin.cohort() == origin.cohort() {
                watched.push(entry);
            }
        }
        Ok(watched)
    }

    /// Reads the roster again if another program has changed it.
    pub fn refresh(&mut self, protocol: &Protocol) -> Result<(), Error> {
        if Listing::of(&name::study_folder(&self.data, &protocol.study)) != self.seen {
            *self = WatchedRoster::read(&self.data, protocol, self.origin)?;
        }
        Ok(())
    }

    /// Adds a session that this program has just stored in the study's folder.
    pub fn add(&mut self, entry: RosterEntry) {
        let name = entry.folder.file_name().unwrap_or_default();
        self.seen.names = self.seen.names.wrapping_add(hash_of(name));
        self.counts.add(&entry.header, &entry.header.group);
        self.push(entry);
    }

    /// Balances later participants without these people. Finding them takes too long to be done for
    /// each enrolment.
    pub fn count_without(&mut self, dropouts: &Dropouts, protocol: &Protocol) {
        self.counts = self.roster.group_counts_without(dropouts, protocol);
    }

    pub fn whole(&self) -> &Roster {
        &self.roster
    }

    pub fn counts(&self) -> &GroupCounts {
        &self.counts
    }

    pub fn people_count(&self) -> usize {
        self.people.len()
    }

    /// A roster of only the sessions that have this participant ID.
    pub fn of_person(&self, id: &str) -> Roster {
        let indices = self.people.get(&id.to_lowercase()).into_iter().flatten();
        let mut own = self.roster.emptied();
        own.entries
            .extend(indices.map(|&index| self.roster.entries[index].clone()));
        own
    }

    fn push(&mut self, mut entry: RosterEntry) {
        // A roster has no use for these, and they are most of a header's size.
        entry.header.questions = vec![];
        entry.header.trial_questions = vec![];
        entry.header.groups = BTreeMap::new();
        entry.header.tags = BTreeMap::new();
        entry.header.puzzles = BTreeSet::new();
        let indices = self.people.entry(entry.id_in_any_case()).or_default();
        indices.push(self.roster.entries.len());
        self.roster.entries.push(entry);
    }
}

impl Listing {
    /// A folder that cannot be listed counts as empty. Reading its roster then reports the cause.
    fn of(study_folder: &Path) -> Listing {
        let entries = fs::read_dir(study_folder).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name());
        // Locks and drafts are hidden, and hold no session that counts.
        let shown = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
        Listing {
            names: shown.fold(0, |sum, name| sum.wrapping_add(hash_of(&name))),
            amendments: fs::metadata(study_folder.join(STUDY_LOCK)).map_or(0, |lock| lock.len()),
        }
    }
}

fn hash_of(name: &std::ffi::OsStr) -> u64 {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    hasher.finish()
}
