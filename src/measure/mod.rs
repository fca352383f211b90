//! From events to rows. The same fold writes a live session's tables and rebuilds them later.

pub mod codebook;
mod column;
mod moves;
mod summary;
mod trials;

use std::collections::BTreeMap;

pub use codebook::Layout;
use column::Column;
pub use column::{Cell, ColumnInfo, ColumnType, DataTable};
pub use moves::{MoveScore, TOO_FAST};
pub use trials::TrialScore;

use crate::session::event::{Event, FrameStats, Header, Origin, Record, Status};
use crate::time::{Micros, Timestamp};

pub type Row<'a> = Vec<Cell<'a>>;

#[derive(Clone, Debug)]
pub struct Scores {
    pub header: Header,
    pub started: Timestamp,
    pub length: Micros,
    pub trials: Vec<TrialScore>,
    /// `None` while the log has no end.
    pub ending: Option<Status>,
    pub resumes: u32,
    pub suspends: u32,
    pub faults: Vec<String>,
    pub timing: Option<FrameStats>,
    pauses: u32,
    /// The record and time of the latest pulse, and the time of the latest that opened a block.
    pulse: Option<(u64, Micros)>,
    scan_start: Option<Micros>,
    answers: BTreeMap<String, String>,
}

impl Scores {
    pub fn new(header: Header, started: Timestamp) -> Scores {
        Scores {
            header,
            started,
            length: Micros::ZERO,
            trials: vec![],
            ending: None,
            resumes: 0,
            suspends: 0,
            faults: vec![],
            timing: None,
            pauses: 0,
            pulse: None,
            scan_start: None,
            answers: BTreeMap::new(),
        }
    }

    /// The error says why the event cannot have happened.
    pub fn apply(&mut self, record: &Record) -> Result<(), String> {
        let (event, name): (_, &str) = (&record.event, (&record.event).into());
        let last_number = self.trials.last().map_or(0, |trial| trial.shown().number);
        let running = self
            .trials
            .last_mut()
            .filter(|score| score.trial.outcome.is_none());
        let is_possible = match event {
            _ if record.time < self.length || self.ending == Some(Status::Completed) => false,
            Event::Resume { .. } => running.is_none(),
            _ if self.ending.is_some() => false,
            Event::SessionStart(_) => record.seq == 1,
            Event::TrialStart(shown) => running.is_none() && shown.number > last_number,
            Event::SessionEnd { .. } => running.is_none(),
            Event::Pickup(_) | Event::Attempt(_) | Event::Hint | Event::TrialEnd { .. } => {
                running.is_some()
            }
            _ => true,
        };
        let number = if let Event::TrialStart(shown) = event {
            Some(shown.number)
        } else {
            running.as_ref().map(|_| last_number)
        };
        if !is_possible || record.trial != number {
            return Err(format!("this `{name}` is out of order"));
        }
        running.map(|trial| trial.apply(record)).transpose()?;
        self.length = record.time;
        match event {
            Event::SessionEnd { status } => self.ending = Some(*status),
            Event::TrialStart(shown) => {
                self.trials.push(TrialScore::new(
                    (**shown).clone(),
                    record,
                    self.header.origin == Origin::Imported,
                    self.scan_start,
                ));
            }
            Event::Answer { name, value } => drop(self.answers.insert(name.clone(), value.clone())),
            Event::Resume { .. } => {
                (self.resumes, self.ending, self.scan_start) = (self.resumes + 1, None, None)
            }
            Event::Wake { .. } => (self.suspends, self.scan_start) = (self.suspends + 1, None),
            Event::Pause => self.pauses += 1,
            Event::Pulse => self.pulse = Some((record.seq, record.time)),
            Event::BlockStart { .. } if self.pulse == Some((record.seq - 1, record.time)) => {
                self.scan_start = Some(record.time)
            }
            Event::Fault { message } => self.faults.push(message.clone()),
            Event::Timing(timing) => {
                self.timing = Some(worst_of(*timing, self.timing.unwrap_or_default()))
            }
            _ => {}
        }
        Ok(())
    }

    /// Closes a trial that the log breaks off in, just as a resume would.
    pub fn close(&mut self, last: &Record) -> Result<(), String> {
        let Some(trial) = self.trials.last_mut() else {
            return Ok(());
        };
        trial
            .trial
            .closing_events()
            .into_iter()
            .try_for_each(|event| {
                trial.apply(&Record {
                    event,
                    ..last.clone()
                })
            })
    }

    pub fn status(&self) -> Status {
        self.ending.unwrap_or(Status::Interrupted)
    }

    /// A running trial has its rows in `moves`, but none yet in `trials`.
    pub fn rows<'a>(
        &'a self,
        table: DataTable,
        layout: &'a Layout,
    ) -> Box<dyn Iterator<Item = Row<'a>> + 'a> {
        match table {
            DataTable::Moves => Box::new(self.trials.iter().flat_map(|trial| {
                let context = self.context(trial);
                trial
                    .attempts
                    .iter()
                    .map(move |attempt| extended(&context, moves::COLUMNS, attempt))
            })),
            DataTable::Trials => {
                let ended = self
                    .trials
                    .iter()
                    .filter(|score| score.trial.outcome.is_some());
                Box::new(ended.map(|trial| extended(&self.context(trial), trials::COLUMNS, trial)))
            }
            DataTable::Summary => Box::new(self.last_row(table, layout).into_iter()),
        }
    }

    pub fn last_row<'a>(&'a self, table: DataTable, layout: &Layout) -> Option<Row<'a>> {
        let trial = self.trials.last();
        Some(match table {
            DataTable::Moves => extended(
                &self.context(trial?),
                moves::COLUMNS,
                trial?.attempts.last()?,
            ),
            DataTable::Trials => extended(&self.context(trial?), trials::COLUMNS, trial?),
            DataTable::Summary => {
                let mut row = extended(&[], summary::IDENTITY, &self.header);
                row = extended(&row, summary::COLUMNS, self);
                row = extended(&row, summary::LATER_COLUMNS, self);
                row.extend(layout.questions().iter().map(|question| {
                    let answer = self.answers.get(&question.name).map_or("", String::as_str);
                    answer
                        .parse()
                        .ok()
                        .filter(|_| question.is_numeric())
                        .map_or(answer.into(), Cell::Number)
                }));
                row
            }
        })
    }

    fn context<'a>(&'a self, trial: &'a TrialScore) -> Row<'a> {
        extended(
            &extended(&[], summary::IDENTITY, &self.header),
            trials::CONTEXT,
            trial,
        )
    }
}

fn extended<'a, Of>(row: &[Cell<'a>], columns: &[Column<Of>], of: &'a Of) -> Row<'a> {
    row.iter()
        .cloned()
        .chain(columns.iter().map(|column| (column.cell)(of)))
        .collect()
}

fn worst_of(a: FrameStats, b: FrameStats) -> FrameStats {
    FrameStats {
        frames: a.frames.saturating_add(b.frames),
        frame_median_ms: a.frame_median_ms.max(b.frame_median_ms),
        frame_max_ms: a.frame_max_ms.max(b.frame_max_ms),
        stalls: a.stalls.saturating_add(b.stalls),
        longest_stall_ms: a.longest_stall_ms.max(b.longest_stall_ms),
    }
}

#[cfg(test)]
mod tests;
