//! A short description of a stored session, which is read without going through its whole log.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::amendments::{Amendments, most_amended};
use super::file_names::EVENTS;
use super::manifest::Manifest;
use super::standing::Standing;
use super::stored::Stored;
use crate::base::time::Timestamp;
use crate::data::name;
use crate::engine::log;
use crate::engine::session::event::{Event, Header, Origin};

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

impl RosterEntry {
    /// Reads two lines of the log only. `Stored::open` says what is wrong with a folder that gives `None`.
    pub fn peek(folder: &Path) -> Option<RosterEntry> {
        let mut entry = RosterEntry::as_recorded(folder)?;
        // With damaged amendments it still counts, as it was recorded. Opening it reports them.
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

    /// Without its amendments.
    pub(in crate::data) fn as_recorded(folder: &Path) -> Option<RosterEntry> {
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
    pub(in crate::data) fn absorb(&mut self, copy: &mut RosterEntry) {
        if copy.rank_as_copy() > self.rank_as_copy() {
            std::mem::swap(self, copy);
        }
        let amended = most_amended(&*self, &*copy);
        (self.amendments, self.header) = (amended.amendments.clone(), amended.header.clone());
    }

    /// The highest among the copies of a session is the one to resume, and to amend.
    fn rank_as_copy(&self) -> impl Ord + use<> {
        let log_length = fs::metadata(self.folder.join(EVENTS)).map_or(0, |log| log.len());
        let has_own_name = name::id_in_folder_name(&self.folder).is_some();
        (log_length, self.amendments.precedence(), has_own_name)
    }

    /// Its header's `withdrawn_before`, unless that was counted for another ID than it has now.
    pub(in crate::data) fn withdrawn_before(&self) -> Option<usize> {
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

    pub(in crate::data) fn person_in_any_case(&self) -> (Origin, String) {
        (self.header.origin.cohort(), self.id_in_any_case())
    }
}

impl AsRef<Amendments> for RosterEntry {
    fn as_ref(&self) -> &Amendments {
        &self.amendments
    }
}
