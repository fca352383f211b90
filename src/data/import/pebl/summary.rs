//! PEBL's summaries. One has a row for each trial that has ended, with PEBL's verdict on it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::folders::name_of;
use super::log::LoggedTrial;
use crate::base::time::Micros;
use crate::data::import::cells::{self, optional, required};
use crate::data::import::fault::{Cause, Fault};
use crate::data::import::findings::Findings;
use crate::data::import::record::Label;
use crate::data::import::{ANY_LOG, Error};
use crate::engine::tower::Puzzle;
use crate::files;
use crate::files::table::{self, Expected, Row, Table};

const EXPECTED: Expected = Expected {
    known: &["sub", "trial", "success", "tries", "shortest", "time"],
    ..ANY_LOG
};

/// The summaries, each divided by participant.
#[derive(Default)]
pub struct Summaries {
    all: Vec<Summary>,
    /// The indices of those that are about one participant and task.
    by_participant: HashMap<(String, Puzzle), Vec<usize>>,
    /// The indices of those that go with a log of this name.
    by_name: HashMap<PathBuf, Vec<usize>>,
}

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
        let mut by_participant = BTreeMap::<String, Vec<SummaryRow>>::new();
        for row in table.rows() {
            if let Some((participant, row)) = findings.checked(file, read_row(&row, table)) {
                by_participant.entry(participant).or_default().push(row);
            }
        }
        let is_of_one = by_participant.len() == 1;
        for (participant, rows) in by_participant {
            let index = self.all.len();
            let key = (comparable(&participant), puzzle);
            self.by_participant.entry(key).or_default().push(index);
            if is_of_one {
                self.by_name
                    .entry(shared_name(file))
                    .or_default()
                    .push(index);
            }
            let file = file.to_owned();
            self.all.push(Summary { file, rows });
        }
    }

    /// Gives their verdicts to one participant's trials of one log. Returns whether it has a summary.
    pub fn judge(&self, log: &Path, trials: &mut [LoggedTrial]) -> Result<bool, Fault> {
        let Some(summary) = self.summary_of(log, trials)? else {
            return Ok(false);
        };
        // A trial that was quit has no row, and a run that was deleted from the log may still have its rows.
        let mut rows = &summary.rows[..];
        for trial in trials {
            if let Some(place) = rows.iter().position(|row| row.is_of(trial)) {
                trial.verdict = Some(rows[place].verdict);
                rows = &rows[place + 1..];
            }
        }
        Ok(true)
    }

    /// The summary that has most of the trials, or else the one that is nearest by name and place.
    fn summary_of(&self, log: &Path, trials: &[LoggedTrial]) -> Result<Option<&Summary>, Fault> {
        let first = &trials[0];
        let key = (comparable(&first.whose.participant), first.start.puzzle());
        let name = shared_name(log);
        let indices = self
            .by_participant
            .get(&key)
            .into_iter()
            .chain(self.by_name.get(&name));
        let mut candidates = Vec::new();
        for &index in BTreeSet::from_iter(indices.flatten()) {
            let summary = &self.all[index];
            let own_name = shared_name(&summary.file);
            let is_beside = own_name.parent() == name.parent();
            // Without times, any summary of the same problems would seem to have these trials.
            let is_listed = |trial: &&LoggedTrial| {
                let mut rows = summary.rows.iter();
                rows.any(|row| row.time.is_some() && row.is_of(trial))
            };
            let listed = trials.iter().filter(is_listed).count();
            let has_times = summary.rows.iter().any(|row| row.time.is_some());
            if listed > 0 || (is_beside && !has_times) {
                candidates.push(((listed, own_name == name, is_beside), summary));
            }
        }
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
    fn is_of(&self, trial: &LoggedTrial) -> bool {
        let Some(last) = trial.steps.last() else {
            return false;
        };
        let has_number = self.label == trial.label && self.try_number == trial.try_number;
        let has_time = self.time.is_none_or(|time| last.drop == Some(time));
        has_number && has_time && (trial.reaches_goal() || !self.verdict.is_solved)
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

/// A spreadsheet may have saved the ID 007 as 7 or 7.0 in only one of the two files.
fn comparable(id: &str) -> String {
    let number = id.parse::<f64>();
    number.map_or(id.to_lowercase(), |number| number.to_string())
}

/// What a log's path has in common with its summary's.
fn shared_name(file: &Path) -> PathBuf {
    let name = name_of(&file.with_extension("")).replace("summary", "");
    files::resolved(file).with_file_name(name.replace(|sign: char| !sign.is_alphanumeric(), ""))
}
