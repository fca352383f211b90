//! Reads a session's folder back. Everything that uses stored data starts here, and trusts the log
//! alone, not the tables beside it.

use std::path::{Path, PathBuf};

use super::amendments::Amendments;
use super::continuation::continued_in;
use super::lock::is_running;
use super::manifest::Manifest;
use super::seal::{self, Seal};
use super::search::find_only_session;
use super::warning::Warning;
use super::{browser, receipts, stray};
use crate::data::error::Error;
use crate::data::file_names::EVENTS;
use crate::engine::log::{self, LogFault, LogFaultKind};
use crate::engine::measure::Scores;
use crate::engine::session::event::{Event, Record, Status};
use crate::files::read_limited;

pub(in crate::data) const MAX_LOG_BYTES: u64 = 500_000_000;

/// A session whose log has been read and checked against the rules.
pub struct Stored {
    pub folder: PathBuf,
    pub records: Vec<Record>,
    /// The scores computed from the log, without amendments. If the log breaks off during a trial,
    /// that trial is scored as interrupted.
    pub scores: Scores,
    pub amendments: Amendments,
    pub warnings: Vec<Warning>,
    /// The bytes of the log, without any incomplete last row.
    pub(in crate::data) log: Vec<u8>,
    pub(in crate::data) seal: Seal,
}

impl Stored {
    /// Reads the session in `folder`. Returns `None` if its log breaks off before the first event.
    pub fn open(folder: &Path) -> Result<Option<Stored>, Error> {
        Manifest::check_format(folder)?;
        let path = folder.join(EVENTS);
        let damaged = |fault| Error::DamagedLog {
            log: path.clone(),
            fault,
        };
        let mut bytes = read_limited(&path, MAX_LOG_BYTES)?;
        let seal = seal::check(folder, &mut bytes);
        let (whole, torn) = log::split_torn(&bytes);
        if whole.is_empty() && !is_torn_header(torn) {
            return Err(damaged(LogFault::at(0, LogFaultKind::NotALog)));
        }
        let records = log::decode(whole).map_err(damaged)?;
        let Some(mut scores) = score(&records).map_err(damaged)? else {
            return Ok(None);
        };
        if seal == Seal::Broken && scores.status() == Status::Completed {
            return Err(Error::BrokenSeal(path));
        }
        if scores.header.delivery.is_some() {
            scores.clock_disagreement = receipts::disagreement(folder, &records);
        }
        scores.stray_rows = stray::count(folder);
        let warnings = warnings(folder, &scores, seal, torn.len());
        bytes.truncate(whole.len());
        Ok(Some(Stored {
            folder: folder.to_owned(),
            records,
            amendments: Amendments::read(folder, &scores.header)?,
            scores,
            warnings,
            log: bytes,
            seal,
        }))
    }

    /// Reads the only session at or below `folder`.
    pub fn open_one(folder: &Path) -> Result<Stored, Error> {
        let stored = Stored::open(&find_only_session(folder)?)?;
        stored.ok_or_else(|| Error::Empty(folder.to_owned()))
    }

    /// Reads the only session at or below `folder`, and fails unless that session can be resumed.
    pub fn open_unfinished(folder: &Path) -> Result<Stored, Error> {
        let stored = Stored::open_one(folder)?;
        stored.check_unfinished()?;
        Ok(stored)
    }

    pub fn into_amended_scores(mut self) -> Scores {
        self.amendments.apply(&mut self.scores);
        self.scores
    }

    pub(in crate::data) fn check_unfinished(&self) -> Result<(), Error> {
        let folder = self.folder.clone();
        match self.scores.ending {
            Some(Status::Completed) => Err(Error::Complete(folder)),
            _ if self.scores.is_imported() => Err(Error::Imported(folder)),
            Some(Status::Interrupted) => Ok(()),
            None => match continued_in(&folder) {
                Some(place) => Err(Error::ContinuedElsewhere { folder, place }),
                None => Ok(()),
            },
        }
    }

    /// Whether the log on the disk is unchanged since it was read.
    pub(in crate::data) fn is_current(&self) -> Result<bool, Error> {
        let bytes = read_limited(&self.folder.join(EVENTS), MAX_LOG_BYTES)?;
        let (whole, _torn) = log::split_torn(&bytes);
        Ok(whole == self.log)
    }
}

/// Whether these bytes are the beginning of a log's header row. They may be followed by zeros,
/// which a power cut can leave at the end of a file.
fn is_torn_header(bytes: &[u8]) -> bool {
    let written = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    log::header().starts_with(written)
}

fn warnings(folder: &Path, scores: &Scores, seal: Seal, torn_bytes: usize) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if torn_bytes > 0 {
        warnings.push(Warning::IncompleteRow { bytes: torn_bytes });
    }
    if scores.ending.is_none() {
        warnings.push(why_no_end(folder, scores));
    }
    match seal {
        Seal::Broken => warnings.push(Warning::ShorterThanSealed),
        Seal::Resaved => warnings.push(Warning::Resaved),
        Seal::Absent if scores.status() == Status::Completed => warnings.push(Warning::Unsealed),
        Seal::Absent | Seal::Intact => {}
    }
    warnings
}

fn why_no_end(folder: &Path, scores: &Scores) -> Warning {
    match continued_in(folder) {
        Some(place) => Warning::ContinuedElsewhere { place },
        None if is_running(folder) => Warning::StillRunning,
        None if browser::is_recent(folder) => Warning::MayBeRunning,
        None if scores.apparatus.browser().is_some() => Warning::LeftInBrowser,
        None => Warning::Cut,
    }
}

/// Replays the records through the rules, and scores them. Returns `None` if there are no records.
fn score(records: &[Record]) -> Result<Option<Scores>, LogFault> {
    let (Some(first), Some(last)) = (records.first(), records.last()) else {
        return Ok(None);
    };
    let Event::SessionStart(header) = &first.event else {
        return Err(LogFault::at(first.seq, LogFaultKind::NoStart));
    };
    let mut scores = Scores::new((**header).clone(), first.timestamp);
    for record in records {
        scores
            .apply(record)
            .map_err(|cause| LogFault::at(record.seq, cause))?;
    }
    scores
        .close(last)
        .map_err(|cause| LogFault::at(last.seq, cause))?;
    Ok(Some(scores))
}
