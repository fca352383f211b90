//! Who has been run in a study.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::{
    Amendments, EVENTS, Enrolment, Error, GroupCounts, Manifest, SEAL, STUDY_LOCK, Stored,
    Withdrawn, file, find_sessions, moves, name, repeats,
};
use crate::base::time::Timestamp;
use crate::engine::log;
use crate::engine::session::event::{Event, Header, Origin, Status};
use crate::files::FileError;
use crate::study::{Balance, Protocol};

/// The most that is read of a log for its first event.
const MAX_PEEK_BYTES: u64 = 10_000_000;

/// A session as its first event and its amendments describe it.
#[derive(Clone, Debug, PartialEq)]
pub struct RosterEntry {
    pub folder: PathBuf,
    pub header: Header,
    pub started: Timestamp,
    pub amendments: Amendments,
}

/// A study's sessions. Participants, pilots and simulations are each counted among their own kind.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// Oldest first. A session that is in several folders is here once.
    pub entries: Vec<RosterEntry>,
    /// Copies of sessions that have been withdrawn. They count for nothing.
    pub withdrawn_copies: Vec<RosterEntry>,
    pub(super) withdrawn: Withdrawn,
}

/// How far a stored session has got.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    Complete,
    #[strum(to_string = "running in another window")]
    Running,
    #[strum(to_string = "continued in another folder")]
    Moved,
    Unfinished,
}

impl Standing {
    pub(super) fn of(folder: &Path) -> Standing {
        if folder.join(SEAL).exists() {
            return Standing::Complete;
        }
        let ending = match Stored::open(folder) {
            Ok(Some(stored)) => stored.scores.ending,
            // It counts as unfinished, and trying to resume it says what is wrong.
            Ok(None) | Err(_) => None,
        };
        if ending == Some(Status::Completed) {
            Standing::Complete
        } else if file::is_running(folder) {
            Standing::Running
        } else if ending.is_none() && moves::went_on_in(folder).is_some() {
            Standing::Moved
        } else {
            Standing::Unfinished
        }
    }
}

impl RosterEntry {
    /// Reads two lines of the log only. `Stored::open` says what is wrong with a folder that gives `None`.
    pub fn peek(folder: &Path) -> Option<RosterEntry> {
        let mut entry = RosterEntry::as_recorded(folder)?;
        // With damaged amendments it still counts, as it was recorded. Opening it reports them.
        entry.amendments = Amendments::read(folder, &entry.header).unwrap_or_default();
        entry.amendments.correct(&mut entry.header);
        Some(entry)
    }

    pub(super) fn of(stored: Stored) -> RosterEntry {
        let mut header = stored.scores.header;
        stored.amendments.correct(&mut header);
        RosterEntry {
            folder: stored.folder,
            header,
            started: stored.records[0].timestamp,
            amendments: stored.amendments,
        }
    }

    /// Without its amendments.
    pub(super) fn as_recorded(folder: &Path) -> Option<RosterEntry> {
        RosterEntry::from_log(folder).or_else(|| RosterEntry::from_manifest(folder))
    }

    /// `None` for any fault, which `Stored::open` reports.
    fn from_log(folder: &Path) -> Option<RosterEntry> {
        let file = File::open(folder.join(EVENTS)).ok()?;
        let mut reader = BufReader::new(file.take(MAX_PEEK_BYTES));
        let mut lines = Vec::new();
        for _ in 0..2 {
            reader.read_until(b'\n', &mut lines).ok()?;
        }
        let (whole, _torn) = log::split_torn(&lines);
        let first = log::decode(whole).ok()?.pop()?;
        let Event::SessionStart(header) = first.event else {
            return None;
        };
        Some(RosterEntry {
            folder: folder.to_owned(),
            header: *header,
            started: first.timestamp,
            amendments: Amendments::default(),
        })
    }

    fn from_manifest(folder: &Path) -> Option<RosterEntry> {
        let manifest = Manifest::read(folder).ok()?;
        Some(RosterEntry {
            folder: folder.to_owned(),
            header: manifest.session,
            started: manifest.clock_anchor,
            amendments: Amendments::default(),
        })
    }

    pub fn standing(&self) -> Standing {
        Standing::of(&self.folder)
    }

    /// `standing` is its own. A session that another program ran cannot go on in this one.
    pub fn can_be_resumed(&self, standing: Standing) -> bool {
        standing == Standing::Unfinished && self.header.origin != Origin::Imported
    }

    /// Makes one entry of two copies of a session, with the longer log and the more amendments.
    fn absorb(&mut self, copy: &mut RosterEntry) {
        if copy.rank_as_copy() > self.rank_as_copy() {
            std::mem::swap(self, copy);
        }
        if copy.amendments.rows().len() > self.amendments.rows().len() {
            self.amendments = copy.amendments.clone();
            self.header = copy.header.clone();
        }
    }

    /// The highest among the copies of a session is the one to resume, and to amend.
    fn rank_as_copy(&self) -> (u64, usize, bool) {
        let log_length = fs::metadata(self.folder.join(EVENTS)).map_or(0, |log| log.len());
        let has_own_name = name::id_in_folder_name(&self.folder).is_some();
        (log_length, self.amendments.rows().len(), has_own_name)
    }

    /// Its header's `withdrawn_before`, unless that was counted for another ID than it has now.
    pub(super) fn withdrawn_before(&self) -> Option<usize> {
        let recorded_id = self.amendments.recorded_id();
        let has_kept_id = recorded_id.is_none_or(|id| id == self.header.participant_id);
        has_kept_id.then_some(self.header.withdrawn_before)
    }

    pub fn is_excluded(&self) -> bool {
        self.amendments.exclusion().is_some()
    }

    /// `p01` is far more often a slip for `P01` than another person.
    pub fn id_in_any_case(&self) -> String {
        self.header.participant_id.to_lowercase()
    }

    fn person_in_any_case(&self) -> (Origin, String) {
        (self.header.origin.cohort(), self.id_in_any_case())
    }
}

impl Roster {
    pub fn read(data: &Path, study: &str) -> Result<Roster, Error> {
        Roster::in_folder(&name::study_folder(data, study), study)
    }

    pub(super) fn in_folder(folder: &Path, study: &str) -> Result<Roster, Error> {
        let mut sessions = moves::continuations(folder);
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
        let accidents = repeats::accidents(&self.entries, false).into_iter();
        let sessions = accidents.flat_map(|(sessions, _)| sessions);
        sessions.map(|entry| entry.header.session_id).collect()
    }

    /// Held from reading the roster until the new folder exists, so that two programs take turns.
    pub fn lock(data: &Path, study: &str) -> Result<File, FileError> {
        file::wait_for_lock(&name::study_folder(data, study), STUDY_LOCK)
    }

    /// The sessions that are counted together with one of this origin.
    pub(super) fn cohort(&self, origin: Origin) -> impl DoubleEndedIterator<Item = &RosterEntry> {
        let is_peer = move |entry: &&RosterEntry| entry.header.origin.cohort() == origin.cohort();
        self.entries.iter().filter(is_peer)
    }

    /// The participant's earlier sessions.
    pub fn visits(&self, enrolment: &Enrolment) -> impl DoubleEndedIterator<Item = &RosterEntry> {
        let id = enrolment.participant.to_lowercase();
        self.cohort(enrolment.origin)
            .filter(move |entry| entry.id_in_any_case() == id)
    }

    /// The latest session with the same ID, and the same visit if one is named.
    pub fn repeat_of(&self, enrolment: &Enrolment) -> Option<&RosterEntry> {
        self.visits(enrolment).rfind(|entry| {
            enrolment
                .visit
                .is_none_or(|visit| entry.header.visit == visit)
        })
    }

    /// Where only those who complete count, a dropout holds no place.
    pub fn group_counts(&self, protocol: &Protocol) -> GroupCounts {
        let dropouts = match protocol.balance {
            Balance::Started => BTreeSet::new(),
            Balance::Completed => self.dropouts(),
        };
        let mut counts = GroupCounts::default();
        for entry in &self.entries {
            if !dropouts.contains(&entry.person_in_any_case()) {
                counts.add(&entry.header, protocol.present_name(&entry.header.group));
            }
        }
        counts
    }

    /// Those with a visit whose sessions are all unfinished or excluded.
    fn dropouts(&self) -> BTreeSet<(Origin, String)> {
        let mut is_visit_good = BTreeMap::<_, bool>::new();
        for entry in &self.entries {
            let visit = (entry.person_in_any_case(), entry.header.visit);
            let is_good = !entry.is_excluded() && entry.standing() != Standing::Unfinished;
            *is_visit_good.entry(visit).or_default() |= is_good;
        }
        is_visit_good.retain(|_, is_good| !*is_good);
        is_visit_good
            .into_keys()
            .map(|(person, _)| person)
            .collect()
    }
}
