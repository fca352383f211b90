//! Reads a table whose columns have the names that the manual gives them.

mod header;
mod problem;
mod remarks;
mod trial;

use std::collections::HashMap;
use std::path::Path;

use header::{EXPECTED, Reading};
use remarks::Remarks;
use trial::OpenTrial;

use super::cells::{self, optional, required};
use super::findings::Findings;
use super::record::{RecordedTrial, TrialKey, Whose};
use super::spelling::Spellings;
use super::visits::Visits;
use super::{Error, Request, open};
use crate::files::table::{Row, Table};

/// The trials of all the files, each file's in the order of their first rows.
pub fn read(
    request: &Request,
    spellings: &mut Spellings,
    findings: &mut Findings,
) -> Result<Vec<RecordedTrial>, Error> {
    let mut trials = Vec::new();
    for file in &request.tables {
        if file.is_dir() {
            return Err(Error::Folder(file.clone()));
        }
        if let Some(table) = open(file, &EXPECTED, findings)?
            && let Some(reading) = Reading::of(file, &table, request.capacities, findings)
        {
            let visits = Visits::new(request.visit);
            trials.extend(read_rows(&table, &reading, visits, spellings, findings));
        }
    }
    Ok(trials)
}

/// The rows of different sessions may be mixed, so each has a trial that is still being read.
fn read_rows(
    table: &Table,
    reading: &Reading,
    mut visits: Visits,
    spellings: &mut Spellings,
    findings: &mut Findings,
) -> Vec<RecordedTrial> {
    let file = &reading.source.file;
    let mut remarks = Remarks::default();
    let mut open_trials = HashMap::<Whose, OpenTrial>::new();
    let mut trials = Vec::new();
    for mut row in table.rows() {
        row.cells
            .retain(|(column, _)| !reading.unread.contains(column));
        remarks.look_at(&row, table);
        spellings.unify(&mut row, file, findings);
        let Some(whose) = findings.checked(file, visits.whose(&row, "participant_id")) else {
            continue;
        };
        let current = open_trials.get(&whose).map(|trial| &trial.key);
        let Some(key) = trial_key(&row, current, file, findings) else {
            continue;
        };
        if current != Some(&key) {
            let next = OpenTrial::new(whose.clone(), key, row.number);
            let finished = open_trials.insert(whose.clone(), next);
            trials.extend(finished.and_then(|trial| trial.close(reading, findings)));
        }
        if let Some(trial) = open_trials.get_mut(&whose) {
            trial.add(row, reading, findings);
        }
    }
    for trial in open_trials.into_values() {
        trials.extend(trial.close(reading, findings));
    }
    remarks.tell(file, findings);
    trials.sort_by_key(|trial| trial.row);
    trials
}

/// An empty `block` is that of the row before, and so is an empty `try_number` within a trial.
fn trial_key(
    row: &Row,
    current: Option<&TrialKey>,
    file: &Path,
    findings: &mut Findings,
) -> Option<TrialKey> {
    let label = findings.checked(file, required(row, "trial", cells::label));
    let block = findings.checked(file, optional(row, "block", cells::name));
    let try_number = findings.checked(file, optional(row, "try_number", cells::whole_number));
    let label = label?;
    let block = block?.or_else(|| current?.block.clone());
    let same_trial = current.filter(|key| key.label == label && key.block == block);
    let try_number = try_number?.or(same_trial.map(|key| key.try_number));
    Some(TrialKey {
        block,
        label,
        try_number: try_number.unwrap_or(1),
    })
}
