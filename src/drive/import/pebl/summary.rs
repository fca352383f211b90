//! PEBL's summaries. One has a row for each trial that has ended, with PEBL's verdict on it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::folders::name_of;
use super::log::LoggedTrial;
use crate::drive::import::cells::{self, optional, required};
use crate::drive::import::fault::{Cause, Fault};
use crate::drive::import::findings::Findings;
use crate::drive::import::record::Label;
use crate::drive::import::{ANY_LOG, Error};
use crate::files;
use crate::table::{self, Expected, Row, Table};
use crate::time::Micros;
use crate::tower::Puzzle;

const EXPECTED: Expected = Expected {
    known: &["sub", "trial", "success", "tries", "shortest", "time"],
    ..ANY_LOG
};

/// The rows of each summary, by the participant and the task that they are about.
#[derive(Default)]
pub struct Summaries(HashMap<(String, Puzzle), Vec<Summary>>);

struct Summary {
    file: PathBuf,
    rows: Vec<SummaryRow>,
}

#[derive(Clone, PartialEq)]
struct SummaryRow {
    label: Label,
    try_number: u32,
    time: Option<Micros>,
    verdict: Verdict,
}

/// What PEBL has made of a trial that has ended.
#[derive(Clone, Copy, PartialEq)]
pub struct Verdict {
    pub is_solved: bool,
    /// The fewest moves, if PEBL knows them.
    pub minimum: Option<u32>,
}

impl Summaries {
    pub fn read(files: &[PathBuf], findings: &mut Findings) -> Result<Summaries, Error> {
        let mut all = Summaries::default();
        for file in files {
            let bytes = files::read_limited(file, EXPECTED.max_bytes)?;
            // A run that was quit at once may leave an empty summary.
            if bytes.trim_ascii().is_empty() {
                continue;
            }
            let table =
                table::parse(&bytes, &EXPECTED).map_err(|cause| Fault::of_file(cause.into()));
            if let Some(table) = findings.checked(file, table) {
                all.add(file, &table, findings);
            }
        }
        Ok(all)
    }

    fn add(&mut self, file: &Path, table: &Table, findings: &mut Findings) {
        // Only London has tries.
        let has_tries = table.columns.contains(&"tries");
        let puzzle = if has_tries || name_of(file).starts_with("tol-") {
            Puzzle::London
        } else {
            Puzzle::Hanoi
        };
        for row in table.rows() {
            let Some((participant, row)) = findings.checked(file, read_row(&row, table)) else {
                continue;
            };
            let own = self.0.entry((participant, puzzle)).or_default();
            match own.last_mut().filter(|summary| summary.file == file) {
                Some(summary) => summary.rows.push(row),
                None => own.push(Summary {
                    file: file.to_owned(),
                    rows: vec![row],
                }),
            }
        }
    }

    /// Gives their verdicts to one participant's trials of one log.
    pub fn judge(&self, log: &Path, trials: &mut [LoggedTrial]) -> Result<(), Fault> {
        let Some(summary) = self.summary_of(log, trials)? else {
            return Ok(());
        };
        let mut rows = summary.rows.iter().peekable();
        for place in 0..trials.len() {
            let trial = &trials[place];
            // A trial that was quit has no row, and the next run's may have the same number.
            let is_before_run = trials
                .get(place + 1)
                .is_some_and(|next| next.begins_run_after(trial));
            let is_own =
                |row: &&SummaryRow| row.has_number_of(trial) && (!is_before_run || row.fits(trial));
            trials[place].verdict = rows.next_if(is_own).map(|row| row.verdict);
        }
        Ok(())
    }

    /// Of several, it takes the one that is nearest by its place, its name and its times.
    fn summary_of(&self, log: &Path, trials: &[LoggedTrial]) -> Result<Option<&Summary>, Fault> {
        let first = &trials[0];
        let key = (first.whose.participant.clone(), first.start.puzzle());
        let folder = |file: &Path| files::resolved(file).with_file_name("");
        let nearness = |summary: &Summary| {
            let is_row_of_log = |row: &SummaryRow| {
                let mut trials = trials.iter();
                row.time.is_some() && trials.any(|own| row.has_number_of(own) && row.fits(own))
            };
            let is_beside = folder(&summary.file) == folder(log);
            let has_its_name = is_beside && stem(&summary.file) == stem(log);
            (
                has_its_name,
                summary.rows.iter().all(is_row_of_log),
                is_beside,
            )
        };
        let candidates = self.0.get(&key).into_iter().flatten();
        let mut candidates = Vec::from_iter(candidates.map(|own| (nearness(own), own)));
        // One that only lies beside the log may be another visit's, as its times then show.
        candidates.retain(|&((has_its_name, has_its_times, is_beside), own)| {
            let has_times = own.rows.iter().any(|row| row.time.is_some());
            has_its_name || has_its_times || (is_beside && !has_times)
        });
        candidates.sort_by_key(|&(nearness, _)| nearness);
        match candidates[..] {
            [.., (second, other), (best, own)] if second == best && other.rows != own.rows => {
                let cause = Cause::SeveralSummaries(other.file.clone(), own.file.clone());
                Err(Fault::in_row(first.row, cause))
            }
            _ => Ok(candidates.pop().map(|(_, summary)| summary)),
        }
    }
}

impl SummaryRow {
    fn has_number_of(&self, trial: &LoggedTrial) -> bool {
        self.label == trial.label && self.try_number == trial.try_number
    }

    fn fits(&self, trial: &LoggedTrial) -> bool {
        let Some(last) = trial.steps.last() else {
            return false;
        };
        (trial.reaches_goal() || !self.verdict.is_solved)
            && self.time.is_none_or(|time| last.drop == Some(time))
    }
}

fn read_row(row: &Row, table: &Table) -> Result<(String, SummaryRow), Fault> {
    let time = |cell: &_| cells::milliseconds(cell, table.decimal_mark);
    let verdict = Verdict {
        is_solved: required(row, "success", cells::flag)?,
        // PEBL writes 0 or -1 where it has none.
        minimum: optional(row, "shortest", cells::whole_number).unwrap_or_default(),
    };
    let own = SummaryRow {
        label: required(row, "trial", cells::label)?,
        try_number: optional(row, "tries", cells::whole_number)?.unwrap_or(1),
        time: optional(row, "time", time)?,
        verdict,
    };
    Ok((required(row, "sub", cells::participant_id)?, own))
}

/// What a log's name has in common with its summary's.
fn stem(file: &Path) -> String {
    let name = name_of(&file.with_extension("")).replace("summary", "");
    name.replace(|sign: char| !sign.is_alphanumeric(), "")
}
