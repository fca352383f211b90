//! Many sessions as one data set: each once, in order, and one at a time in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::{Error, Note, Remarks, RosterEntry, Stored, Warning, find_sessions};
use crate::measure::{Layout, Scores};
use crate::session::event::Origin;
use crate::time::Timestamp;

/// Which sessions to use beside those of real participants.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Include {
    pub pilots: bool,
    /// Simulated sessions need this only where there are real ones beside them.
    pub simulated: bool,
}

/// The sessions below a folder, of which only the first events have been read.
pub struct Collection {
    /// By study, participant and visit.
    pub members: Vec<Member>,
    /// Wide enough for the questions of them all.
    pub layout: Layout,
    remarks: Remarks,
}

/// One session of a collection.
pub struct Member {
    pub study: String,
    pub participant: String,
    pub visit: u32,
    pub origin: Origin,
    started: Timestamp,
    /// Every folder that holds it.
    copies: Vec<PathBuf>,
}

/// What the first events of the sessions tell.
#[derive(Default)]
struct Index {
    members: BTreeMap<Uuid, Member>,
    /// Kept by origin, so that sessions which are left out add no columns and raise no notes.
    designs: BTreeMap<Origin, Designs>,
    /// For each study and each group's name in lower case, the ways in which it was written.
    group_spellings: BTreeMap<(String, String), BTreeSet<String>>,
}

/// What some sessions were run from.
#[derive(Default)]
struct Designs {
    layout: Layout,
    /// The hashes of each study's session files.
    versions: BTreeMap<String, BTreeSet<String>>,
}

impl Collection {
    pub fn gather(folder: &Path, include: Include) -> Result<Collection, Error> {
        let mut remarks = Remarks::default();
        let mut index = Index::default();
        for session in find_sessions(folder)? {
            match RosterEntry::peek(&session) {
                Some(entry) => index.add(entry),
                // Opening it in full finds out what is wrong.
                None => {
                    open(&session, &mut remarks);
                }
            }
        }
        if !include.pilots {
            let count = index.leave_out(Origin::Pilot);
            if count > 0 {
                remarks.notes.push(Note::PilotsLeftOut(count));
            }
        }
        if !include.simulated && index.has_other_than(Origin::Simulated) {
            let count = index.leave_out(Origin::Simulated);
            if count > 0 {
                remarks.notes.push(Note::SimulatedLeftOut(count));
            }
        }
        let designs = Designs::joined(index.designs.into_values());
        let mut members: Vec<Member> = index.members.into_values().collect();
        members.sort_unstable_by(|one, other| one.sort_key().cmp(&other.sort_key()));
        remarks.notes.extend(designs.notes());
        remarks.notes.extend(notes_on_members(&members));
        remarks
            .notes
            .extend(notes_on_groups(&index.group_spellings));
        if members.is_empty() {
            let folder = folder.to_owned();
            return Err(Error::NoSessionsToUse { folder, remarks });
        }
        Ok(Collection {
            members,
            layout: designs.layout,
            remarks,
        })
    }

    /// Rebuilds each session from its log. `progress` is told how many are done, and of how many.
    pub fn each<E>(
        &self,
        progress: &dyn Fn(usize, usize),
        mut take: impl FnMut(Scores) -> Result<(), E>,
    ) -> Result<Remarks, E> {
        let mut remarks = self.remarks.clone();
        for (done, member) in self.members.iter().enumerate() {
            if let Some(stored) = longest_copy(member, &mut remarks) {
                for warning in stored.warnings {
                    let folder = stored.folder.clone();
                    remarks.notes.push(Note::Session { folder, warning });
                }
                remarks.sessions += 1;
                take(stored.scores)?;
            }
            progress(done + 1, self.members.len());
        }
        Ok(remarks)
    }
}

impl Member {
    fn visit_key(&self) -> (&str, &str, Origin, u32) {
        (
            &self.study,
            &self.participant,
            self.origin.cohort(),
            self.visit,
        )
    }

    fn sort_key(&self) -> impl Ord {
        (self.visit_key(), self.started)
    }
}

impl Index {
    fn add(
        &mut self,
        RosterEntry {
            folder,
            header,
            started,
        }: RosterEntry,
    ) {
        let layout = Layout::of(&header);
        let group = (header.study.clone(), header.group.to_lowercase());
        let spellings = self.group_spellings.entry(group).or_default();
        spellings.insert(header.group);

        let designs = self.designs.entry(header.origin).or_default();
        designs.layout.widen(&layout);
        if let Some(hash) = header.session_file_sha256 {
            let versions = designs.versions.entry(header.study.clone()).or_default();
            versions.insert(hash);
        }

        let member = self.members.entry(header.session_id).or_insert(Member {
            study: header.study,
            participant: header.participant_id,
            visit: header.visit,
            origin: header.origin,
            started,
            copies: Vec::with_capacity(1),
        });
        member.copies.push(folder);
    }

    fn has_other_than(&self, origin: Origin) -> bool {
        self.members.values().any(|member| member.origin != origin)
    }

    /// Returns how many sessions that were.
    fn leave_out(&mut self, origin: Origin) -> usize {
        let before = self.members.len();
        self.members.retain(|_, member| member.origin != origin);
        self.designs.remove(&origin);
        before - self.members.len()
    }
}

impl Designs {
    fn joined(parts: impl Iterator<Item = Designs>) -> Designs {
        let mut all = Designs::default();
        for part in parts {
            all.layout.widen(&part.layout);
            for (study, hashes) in part.versions {
                all.versions.entry(study).or_default().extend(hashes);
            }
        }
        all
    }

    fn notes(&self) -> impl Iterator<Item = Note> {
        let changed = self.versions.iter().filter(|(_, hashes)| hashes.len() > 1);
        changed.map(|(study, hashes)| Note::Versions {
            study: study.clone(),
            count: hashes.len(),
        })
    }
}

/// `None` if it holds no data or cannot be read, which `remarks` is then told.
fn open(folder: &Path, remarks: &mut Remarks) -> Option<Stored> {
    match Stored::open(folder) {
        Ok(Some(stored)) => return Some(stored),
        Ok(None) => remarks.notes.push(Note::Session {
            folder: folder.to_owned(),
            warning: Warning::Empty,
        }),
        Err(cause) => remarks.faults.push(cause),
    }
    None
}

/// A backup may be shorter than its original, but must otherwise be the same.
fn longest_copy(member: &Member, remarks: &mut Remarks) -> Option<Stored> {
    let folders = member.copies.iter();
    let mut copies: Vec<Stored> = folders.filter_map(|folder| open(folder, remarks)).collect();
    copies.sort_by_key(|copy| copy.records.len());
    let longest = copies.pop()?;
    for copy in copies {
        let original = longest.folder.clone();
        if !longest.records.starts_with(&copy.records) {
            remarks
                .faults
                .push(Error::ConflictingCopies(original, copy.folder));
            return None;
        }
        let copy = copy.folder;
        remarks.notes.push(Note::Copy { copy, original });
    }
    Some(longest)
}

fn notes_on_members(members: &[Member]) -> Vec<Note> {
    let mut notes = Vec::new();
    for same_visit in members.chunk_by(|one, next| one.visit_key() == next.visit_key()) {
        if let [first, _, ..] = same_visit {
            notes.push(Note::RepeatedVisit {
                study: first.study.clone(),
                participant: first.participant.clone(),
                visit: first.visit,
                count: same_visit.len(),
            });
        }
    }
    let studies = members
        .chunk_by(|one, next| one.study == next.study)
        .count();
    if studies > 1 {
        notes.push(Note::SeveralStudies(studies));
    }
    let is_simulated = |member: &&Member| member.origin == Origin::Simulated;
    let simulated = members.iter().filter(is_simulated).count();
    if simulated > 0 {
        notes.push(Note::SimulatedIncluded(simulated));
    }
    notes
}

fn notes_on_groups(groups: &BTreeMap<(String, String), BTreeSet<String>>) -> Vec<Note> {
    let mut notes = Vec::new();
    for ((study, _), spellings) in groups {
        for (one, other) in spellings.iter().zip(spellings.iter().skip(1)) {
            notes.push(Note::GroupSpellings {
                study: study.clone(),
                one: one.clone(),
                other: other.clone(),
            });
        }
    }
    notes
}
