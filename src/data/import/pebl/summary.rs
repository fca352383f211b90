//! Reads PEBL's summaries, and matches them with its logs. A summary has a row for each trial that
//! ended, with PEBL's verdict on that trial.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::folders::name_of;
use super::log::LoggedTrial;
use super::verdict::PeblVerdict;
use crate::base::time::Micros;
use crate::data::import::cells::{self, optional, required};
use crate::data::import::error::Error;
use crate::data::import::fault::{Cause, Fault};
use crate::data::import::messages::Messages;
use crate::data::import::record::Label;
use crate::data::import::tables::ANY_LOG;
use crate::engine::tower::Puzzle;
use crate::files;
use crate::files::table::{self, Expected, Table, TableRow};

const EXPECTED: Expected = Expected {
    known: &["sub", "trial", "success", "tries", "shortest", "time"],
    ..ANY_LOG
};

/// All the summaries of an import. A file with several participants gives one summary for each.
#[derive(Default)]
pub struct Summaries {
    all: Vec<Summary>,
    /// For each participant and task, the indices of their summaries in `all`.
    by_participant: HashMap<(String, Puzzle), Vec<usize>>,
    /// For each name that a log can have, the indices in `all` of the summaries with a matching
    /// name.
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
    verdict: PeblVerdict,
}

impl Summaries {
    pub fn read(files: &[PathBuf], messages: &mut Messages) -> Result<Summaries, Error> {
        let mut all = Summaries::default();
        for file in files {
            let bytes = files::read_limited(file, EXPECTED.max_bytes)?;
            // A run that was quit at once may leave an empty summary.
            if bytes.trim_ascii().is_empty() {
                continue;
            }
            let table =
                table::parse(&bytes, &EXPECTED).map_err(|cause| Fault::of_file(cause.into()));
            if let Some(table) = messages.checked(file, table) {
                all.add(file, &table, messages);
            }
        }
        Ok(all)
    }

    fn add(&mut self, file: &Path, table: &Table, messages: &mut Messages) {
        // Only a summary of London has the column `tries`.
        let has_tries = table.columns.contains(&"tries");
        let puzzle = if has_tries || name_of(file).starts_with("tol-") {
            Puzzle::London
        } else {
            Puzzle::Hanoi
        };
        let mut by_participant = BTreeMap::<String, Vec<SummaryRow>>::new();
        for row in table.rows() {
            if let Some((participant, row)) = messages.checked(file, read_row(&row, table)) {
                by_participant.entry(participant).or_default().push(row);
            }
        }
        let has_one_participant = by_participant.len() == 1;
        for (participant, rows) in by_participant {
            let index = self.all.len();
            let key = (comparable(&participant), puzzle);
            self.by_participant.entry(key).or_default().push(index);
            if has_one_participant {
                self.by_name
                    .entry(shared_name(file))
                    .or_default()
                    .push(index);
            }
            let file = file.to_owned();
            self.all.push(Summary { file, rows });
        }
    }

    /// Gives each of one participant's trials in a log its verdict from the summary. Returns
    /// whether a summary was found.
    pub fn judge(&self, log: &Path, trials: &mut [LoggedTrial]) -> Result<bool, Fault> {
        let Some(summary) = self.summary_of(log, trials)? else {
            return Ok(false);
        };
        // The rows need not match the trials one to one. A trial that was quit has no row, and a
        // run that was deleted from the log may still have its rows.
        let mut rows = &summary.rows[..];
        for trial in trials {
            if let Some(place) = rows.iter().position(|row| row.describes(trial)) {
                trial.verdict = Some(rows[place].verdict);
                rows = &rows[place + 1..];
            }
        }
        Ok(true)
    }

    /// Finds the summary that lists most of these trials. In a tie, the one with the log's name or
    /// in the log's folder wins.
    fn summary_of(&self, log: &Path, trials: &[LoggedTrial]) -> Result<Option<&Summary>, Fault> {
        let first = &trials[0];
        let key = (
            comparable(&first.session_key.participant),
            first.start.puzzle(),
        );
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
            // Only rows with times count. Without times, any summary of the same problems would
            // seem to list these trials.
            let is_listed = |trial: &&LoggedTrial| {
                let mut rows = summary.rows.iter();
                rows.any(|row| row.time.is_some() && row.describes(trial))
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
    fn describes(&self, trial: &LoggedTrial) -> bool {
        let Some(last) = trial.steps.last() else {
            return false;
        };
        let has_number = self.label == trial.label && self.try_number == trial.try_number;
        let has_time = self.time.is_none_or(|time| last.drop == Some(time));
        has_number && has_time && (trial.reaches_goal() || !self.verdict.is_solved)
    }
}

fn read_row(row: &TableRow, table: &Table) -> Result<(String, SummaryRow), Fault> {
    let time = |cell: &_| cells::milliseconds(cell, table.decimal_mark);
    let verdict = PeblVerdict {
        is_solved: required(row, "success", cells::flag)?,
        // PEBL writes 0 or -1 where it does not know the minimum.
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

/// Returns an ID in a form for matching a log with its summary. A spreadsheet may have saved 007 as
/// 7 or 7.0 in only one of the two files.
fn comparable(id: &str) -> String {
    let number = id.parse::<f64>();
    number.map_or(id.to_lowercase(), |number| number.to_string())
}

/// Returns the part of a path that a log and its summary have in common.
fn shared_name(file: &Path) -> PathBuf {
    let name = name_of(&file.with_extension("")).replace("summary", "");
    files::resolved(file).with_file_name(name.replace(|sign: char| !sign.is_alphanumeric(), ""))
}
