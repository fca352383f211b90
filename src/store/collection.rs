//! Many sessions as one data set: each once, in order, and one at a time in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::{Error, Note, Remarks, RosterEntry, Stored, Warning, find_sessions};
use crate::measure::{Layout, Scores};
use crate::session::event::Origin;
use crate::time::Timestamp;
use crate::tower::Puzzle;

/// Which sessions to use beside those of real participants.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Include {
    pub pilots: bool,
    /// Simulated sessions need this only where there are real ones beside them.
    pub simulated: bool,
    pub excluded: bool,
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
    pub puzzles: BTreeSet<Puzzle>,
    group: String,
    started: Timestamp,
    is_excluded: bool,
    /// How many the copy has that this was read from. A backup may lack the latest.
    amendments: usize,
    /// Every folder that holds it.
    copies: Vec<PathBuf>,
}

/// What the first events of the sessions tell.
#[derive(Default)]
struct Index {
    members: BTreeMap<Uuid, Member>,
    /// Kept apart, so that sessions which are left out add no columns and raise no notes.
    designs: BTreeMap<Kind, Designs>,
    /// For each study and each group's name in lower case, the ways in which it was written.
    group_spellings: BTreeMap<(String, String), BTreeSet<String>>,
}

/// What decides whether a session is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    origin: Origin,
    is_excluded: bool,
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
        remarks.notes.extend(index.keep(include));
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
                for warning in stored.warnings.iter().cloned() {
                    let folder = stored.folder.clone();
                    remarks.notes.push(Note::Session { folder, warning });
                }
                remarks.sessions += 1;
                take(stored.into_amended_scores())?;
            }
            progress(done + 1, self.members.len());
        }
        Ok(remarks)
    }
}

impl Member {
    fn kind(&self) -> Kind {
        Kind {
            origin: self.origin,
            is_excluded: self.is_excluded,
        }
    }

    fn person_key(&self) -> (&str, &str, Origin) {
        (&self.study, &self.participant, self.origin.cohort())
    }

    fn visit_key(&self) -> impl Ord {
        (self.person_key(), self.visit)
    }

    fn sort_key(&self) -> impl Ord {
        (self.visit_key(), self.started)
    }
}

impl Index {
    fn add(&mut self, entry: RosterEntry) {
        let is_excluded = entry.is_excluded();
        let RosterEntry {
            folder,
            header,
            started,
            amendments,
        } = entry;
        let layout = Layout::of(&header);
        let group = (header.study.clone(), header.group.to_lowercase());
        let spellings = self.group_spellings.entry(group).or_default();
        spellings.insert(header.group.clone());

        let designs = self
            .designs
            .entry(Kind {
                origin: header.origin,
                is_excluded,
            })
            .or_default();
        designs.layout.widen(&layout);
        if let Some(hash) = header.session_file_sha256 {
            let versions = designs.versions.entry(header.study.clone()).or_default();
            versions.insert(hash);
        }

        let mut member = Member {
            study: header.study,
            participant: header.participant_id,
            visit: header.visit,
            group: header.group,
            origin: header.origin,
            puzzles: header.puzzles,
            started,
            is_excluded,
            amendments: amendments.rows().len(),
            copies: Vec::with_capacity(1),
        };
        match self.members.remove(&header.session_id) {
            Some(earlier) if earlier.amendments >= member.amendments => member = earlier,
            Some(earlier) => member.copies = earlier.copies,
            None => {}
        }
        member.copies.push(folder);
        self.members.insert(header.session_id, member);
    }

    /// Leaves out what is not to be included, and says so.
    fn keep(&mut self, include: Include) -> Vec<Note> {
        let mut notes = Vec::new();
        if !include.pilots {
            let count = self.leave_out(|kind| kind.origin == Origin::Pilot);
            notes.extend(count.map(Note::PilotsLeftOut));
        }
        let mut origins = self.members.values().map(|member| member.origin);
        if !include.simulated && origins.any(|origin| origin != Origin::Simulated) {
            let count = self.leave_out(|kind| kind.origin == Origin::Simulated);
            notes.extend(count.map(Note::SimulatedLeftOut));
        }
        if !include.excluded {
            let count = self.leave_out(|kind| kind.is_excluded);
            notes.extend(count.map(Note::ExcludedLeftOut));
        }
        notes
    }

    /// Returns how many sessions that were, if any.
    fn leave_out(&mut self, is_unwanted: impl Fn(Kind) -> bool) -> Option<usize> {
        let before = self.members.len();
        self.members.retain(|_, member| !is_unwanted(member.kind()));
        self.designs.retain(|&kind, _| !is_unwanted(kind));
        Some(before - self.members.len()).filter(|&count| count > 0)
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

/// A backup may be shorter than its original, or lack its latest amendments, but must otherwise be
/// the same. The result has the most of both.
fn longest_copy(member: &Member, remarks: &mut Remarks) -> Option<Stored> {
    let faults_before = remarks.faults.len();
    let folders = member.copies.iter();
    let mut copies: Vec<Stored> = folders.filter_map(|folder| open(folder, remarks)).collect();
    copies.sort_by_key(|copy| copy.records.len());
    let mut longest = copies.pop()?;
    for copy in copies {
        let original = longest.folder.clone();
        if !longest.records.starts_with(&copy.records) {
            let conflict = Error::ConflictingCopies(original, copy.folder);
            remarks.faults.push(conflict);
            return None;
        }
        if copy
            .amendments
            .rows()
            .starts_with(longest.amendments.rows())
        {
            longest.amendments = copy.amendments;
        } else if !longest
            .amendments
            .rows()
            .starts_with(copy.amendments.rows())
        {
            let conflict = Error::ConflictingAmendments(original, copy.folder);
            remarks.faults.push(conflict);
            return None;
        }
        let copy = copy.folder;
        remarks.notes.push(Note::Copy { copy, original });
    }
    // A backup cannot stand in for a copy whose amendments it may lack.
    let mut new_faults = remarks.faults[faults_before..].iter();
    let has_lost_some = new_faults.any(|fault| matches!(fault, Error::DamagedAmendments { .. }));
    let has_all = !has_lost_some && longest.amendments.rows().len() >= member.amendments;
    has_all.then_some(longest)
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
    for person in members.chunk_by(|one, next| one.person_key() == next.person_key()) {
        let first = &person[0];
        if person
            .iter()
            .any(|member| member.group.to_lowercase() != first.group.to_lowercase())
        {
            notes.push(Note::SeveralGroups {
                study: first.study.clone(),
                participant: first.participant.clone(),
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
