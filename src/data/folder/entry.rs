//! A short description of a stored session, which is read without going through its whole log.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::amendments::{Amendments, most_amended};
use super::manifest::Manifest;
use super::standing::Standing;
use super::stored::Stored;
use crate::base::time::Timestamp;
use crate::data::file_names::EVENTS;
use crate::data::name;
use crate::engine::log;
use crate::engine::session::event::{Event, Header, Origin};

/// How many bytes of a log are read, at most, to find its first event.
const MAX_PEEK_BYTES: u64 = 10_000_000;

/// A session as its first event and its amendments describe it.
#[derive(Clone, Debug, PartialEq)]
pub struct RosterEntry {
    pub folder: PathBuf,
    pub header: Header,
    pub started: Timestamp,
    pub amendments: Amendments,
}

impl RosterEntry {
    /// Describes the session in `folder`, reading only the first two lines of its log. Returns
    /// `None` if the folder cannot be read, and `Stored::open` then says why.
    pub fn peek(folder: &Path) -> Option<RosterEntry> {
        let mut entry = RosterEntry::as_recorded(folder)?;
        // A session whose amendments are damaged still counts, as it was recorded. `Stored::open`
        // reports the damage.
        entry.amendments = Amendments::read(folder, &entry.header).unwrap_or_default();
        entry.amendments.correct(&mut entry.header);
        Some(entry)
    }

    pub(in crate::data) fn of(stored: Stored) -> RosterEntry {
        let mut header = stored.scores.header;
        stored.amendments.correct(&mut header);
        RosterEntry {
            folder: stored.folder,
            header,
            started: stored.records[0].timestamp,
            amendments: stored.amendments,
        }
    }

    /// Whether the session was recorded under this ID and visit, and has been corrected since.
    pub fn was_corrected_from(&self, id: &str, visit: u32) -> bool {
        let is_that = |header: &Header| header.participant_id == id && header.visit == visit;
        self.amendments.is_correction()
            && RosterEntry::as_recorded(&self.folder).is_some_and(|entry| is_that(&entry.header))
    }

    /// Describes the session in `folder` as it was recorded, with no amendments applied.
    pub(in crate::data) fn as_recorded(folder: &Path) -> Option<RosterEntry> {
        RosterEntry::from_log(folder).or_else(|| RosterEntry::from_manifest(folder))
    }

    /// Reads the log's first event. Returns `None` for any fault, which `Stored::open` reports.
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

    /// Whether the session can be resumed, given its `standing`. An imported session cannot,
    /// because another program ran it.
    pub fn can_be_resumed(&self, standing: Standing) -> bool {
        standing == Standing::Unfinished && self.header.origin != Origin::Imported
    }

    /// Merges another copy of the same session into this entry. The entry ends up with the folder
    /// that has the longer log, and with the amendments that count.
    pub(in crate::data) fn merge_copy(&mut self, copy: &mut RosterEntry) {
        if copy.rank_as_copy() > self.rank_as_copy() {
            std::mem::swap(self, copy);
        }
        let amended = most_amended(&*self, &*copy);
        let amendments = amended.amendments.clone();
        let header = amended.header.clone();
        self.amendments = amendments;
        self.header = header;
    }

    /// The length of the session's log in bytes, or 0 if it cannot be read.
    pub fn log_length(&self) -> u64 {
        fs::metadata(self.folder.join(EVENTS)).map_or(0, |log| log.len())
    }

    /// Orders the copies of one session. The highest copy is the one that is resumed and amended.
    fn rank_as_copy(&self) -> impl Ord + use<> {
        let has_own_name = name::id_in_folder_name(&self.folder).is_some();
        (
            self.log_length(),
            self.amendments.precedence(),
            has_own_name,
        )
    }

    /// Returns `withdrawn_before` from the session's header. Returns `None` if the participant ID
    /// has been corrected since, because the count was made for the old ID.
    pub(in crate::data) fn withdrawn_before(&self) -> Option<usize> {
        let recorded_id = self.amendments.recorded_id();
        let has_kept_id = recorded_id.is_none_or(|id| id == self.header.participant_id);
        has_kept_id.then_some(self.header.withdrawn_before)
    }

    pub fn is_excluded(&self) -> bool {
        self.amendments.exclusion().is_some()
    }

    /// Returns the participant ID in lower case, for comparing IDs. `p01` is far more often a
    /// typing mistake for `P01` than another person.
    pub fn id_in_any_case(&self) -> String {
        self.header.participant_id.to_lowercase()
    }

    pub(in crate::data) fn person_in_any_case(&self) -> (Origin, String) {
        (self.header.origin.cohort(), self.id_in_any_case())
    }
}

impl AsRef<Amendments> for RosterEntry {
    fn as_ref(&self) -> &Amendments {
        &self.amendments
    }
}
