//! Checks the rows that a browser sends against the log so far, the rules and the plan.

use std::collections::BTreeSet;
use std::slice;

use crate::base::time::{Micros, Timestamp};
use crate::engine::log::{self, LogFault, LogFaultKind};
use crate::engine::measure::Scores;
use crate::engine::plan::Plan;
use crate::engine::session::event::{Delivery, Event, Header, OnsetSource, Record, StampSource};
use crate::engine::session::{PlanCheck, PlanFault, room_for_positions};
use crate::engine::tower::{Distances, Problem};

/// The greatest size of one session's log. It has room for some 80,000 rows, and for the pointer's
/// positions.
pub const MAX_LOG_BYTES: usize = 10_000_000 + room_for_positions(Some(Delivery::Serve));

/// The greatest size of a row that holds no text of the study, no answer and no positions.
const MAX_PLAIN_ROW_BYTES: usize = 2000;

const NOT_TIMED_BY_A_BROWSER: &str = "was not timed by a browser";

/// Why some rows are not added to a log.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RowFault {
    #[error("the rows do not begin with a row's number")]
    NoNumber,
    #[error("the log has only {stored} rows, so some are missing before these")]
    Gap { stored: u64 },
    #[error("the log already has a different row {0}")]
    Fork(u64),
    #[error("the rows are not written exactly as the page writes them")]
    NotAsWritten,
    #[error("the log would be larger than {} MB", MAX_LOG_BYTES / 1_000_000)]
    TooLarge,
    #[error("row {seq} {reason}")]
    Impossible { seq: u64, reason: &'static str },
    #[error(transparent)]
    Log(#[from] LogFault),
    #[error(transparent)]
    Plan(#[from] PlanFault),
}

/// A log that has passed every check so far, with its scores.
pub struct CheckedLog {
    header: Header,
    plan_check: PlanCheck,
    /// The scores, once the log has its first row.
    scores: Option<Scores>,
    problems: BTreeSet<Problem>,
    /// The latest record's time and timestamp that a later timestamp counts on from.
    anchor: (Micros, Timestamp),
    /// The distances to every goal of the plan, held so that no row waits for a search.
    _searches: Vec<Distances>,
}

impl CheckedLog {
    pub fn new(plan: Plan, header: Header) -> CheckedLog {
        CheckedLog {
            scores: None,
            problems: plan.problems().collect(),
            anchor: Default::default(),
            _searches: plan.prepare(),
            plan_check: PlanCheck::new(plan, &header),
            header,
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn plan(&self) -> &Plan {
        self.plan_check.plan()
    }

    pub fn records(&self) -> &[Record] {
        self.plan_check.records()
    }

    pub fn scores(&self) -> Option<&Scores> {
        self.scores.as_ref()
    }

    /// Reads some rows, and returns those that the log does not have yet. Rows that it has must be
    /// the same again, as they are when a reply has been lost.
    pub fn new_records(&self, rows: &str) -> Result<Vec<Record>, RowFault> {
        let first = first_number(rows)?;
        let stored = self.records().len() as u64;
        if first > stored + 1 {
            return Err(RowFault::Gap { stored });
        }
        let mut records = read(first, rows)?;
        if let Some(Event::SessionStart(header)) = records.first_mut().map(|first| &mut first.event)
        {
            if **header != self.header.blinded() {
                return Err(impossible(first, "begins another session"));
            }
            **header = self.header.clone();
        }
        let known = &self.records()[first as usize - 1..];
        if let Some((sent, _)) = records.iter().zip(known).find(|(sent, own)| sent != own) {
            return Err(RowFault::Fork(sent.seq));
        }
        Ok(records.into_iter().skip(known.len()).collect())
    }

    /// Reads some rows that are not to join the log, and returns each that the log does not have.
    pub fn stray_rows(&self, rows: &str) -> Result<Vec<String>, RowFault> {
        let is_stray = |record: &&Record| {
            record.seq > 1 && self.records().get(record.seq as usize - 1) != Some(record)
        };
        let as_text = |record| log::encode_text(slice::from_ref(record));
        let records = read(first_number(rows)?, rows)?;
        Ok(records.iter().filter(is_stray).map(as_text).collect())
    }

    /// Adds a record from a browser. `reopened_after` is the row after which the session may be
    /// resumed although it had ended. After an error this log must not be used again.
    pub fn accept(&mut self, record: &Record, reopened_after: Option<u64>) -> Result<(), RowFault> {
        let has_ended = self.scores().is_some_and(|scores| scores.ending.is_some());
        if has_ended && reopened_after != Some(record.seq - 1) {
            return Err(impossible(record.seq, "comes after the session's end"));
        }
        match self.why_no_page_wrote(record) {
            Some(reason) => Err(impossible(record.seq, reason)),
            None => self.restore(record),
        }
    }

    /// Adds a record that is stored already. It may have been written by the program's window.
    pub fn restore(&mut self, record: &Record) -> Result<(), RowFault> {
        if record.seq == 1 && !matches!(record.event, Event::SessionStart(_)) {
            return Err(LogFault::at(1, LogFaultKind::NoStart).into());
        }
        let first_scores = || Scores::new(self.header.clone(), record.timestamp);
        let applied = self.scores.get_or_insert_with(first_scores).apply(record);
        applied.map_err(|cause| LogFault::at(record.seq, cause))?;
        self.plan_check.accept(record)?;
        if sets_anchor(&record.event) {
            self.anchor = (record.time, record.timestamp);
        }
        Ok(())
    }

    /// Finds what the rules and the plan allow, but the page never writes.
    fn why_no_page_wrote(&self, record: &Record) -> Option<&'static str> {
        let (anchor_time, anchor) = self.anchor;
        let due = (record.time - anchor_time).after(anchor);
        if !sets_anchor(&record.event) && due != Some(record.timestamp) {
            return Some("has a timestamp that does not follow from its time");
        }
        let has_long_text = matches!(
            record.event,
            Event::SessionStart(_)
                | Event::TrialStart(_)
                | Event::Answer(_)
                | Event::Pointer(_)
                | Event::ConsentItem { .. }
        );
        if !has_long_text && log::encode(slice::from_ref(record)).len() > MAX_PLAIN_ROW_BYTES {
            return Some("is too long");
        }
        let source = match &record.event {
            Event::SessionStart(_) if record.time != Micros::ZERO => {
                return Some("does not start at time 0");
            }
            // This comes before the rules, which would begin by searching for a solution.
            Event::TrialStart(shown) if !self.problems.contains(&shown.problem) => {
                return Some("has a problem that is not in the plan");
            }
            Event::Intervention { .. } | Event::Note { .. } | Event::Pulse => {
                return Some("can happen only in the lab");
            }
            Event::Onset { source }
                if !matches!(source, OnsetSource::Browser | OnsetSource::SoundOutput) =>
            {
                return Some(NOT_TIMED_BY_A_BROWSER);
            }
            Event::Pickup(pickup) => pickup.source,
            Event::Attempt(attempt) => attempt.source,
            Event::ProbeResponse { stamp_source, .. } => *stamp_source,
            _ => None,
        };
        let is_foreign = |source| !matches!(source, StampSource::Browser | StampSource::Window);
        source
            .is_some_and(is_foreign)
            .then_some(NOT_TIMED_BY_A_BROWSER)
    }
}

fn first_number(rows: &str) -> Result<u64, RowFault> {
    log::first_number(rows).ok_or(RowFault::NoNumber)
}

fn read(first: u64, rows: &str) -> Result<Vec<Record>, RowFault> {
    let records = log::decode_from(first, rows.as_bytes())?;
    // This leaves no room for anything that the reader would skip, such as a further key.
    if !log::is_as_written(&records, rows) {
        return Err(RowFault::NotAsWritten);
    }
    Ok(records)
}

fn sets_anchor(event: &Event) -> bool {
    matches!(
        event,
        Event::SessionStart(_) | Event::Resume { .. } | Event::Wake { .. }
    )
}

fn impossible(seq: u64, reason: &'static str) -> RowFault {
    RowFault::Impossible { seq, reason }
}
