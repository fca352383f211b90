//! Reads a table whose columns have the names that the manual gives them.

mod cell_notes;
mod header;
mod problem;
mod trial;

use std::collections::HashMap;
use std::path::Path;

use cell_notes::CellNotes;
use header::TableLayout;
pub use header::{EXPECTED, missing_columns};
use trial::OpenTrial;

use super::cells::{self, optional, required};
use super::error::Error;
use super::fields::Fields;
use super::messages::Messages;
use super::record::{RecordedTrial, SessionKey, TrialKey};
use super::request::Request;
use super::spelling::Spellings;
use super::tables;
use super::visits::Visits;
use crate::files::table::{Expected, Table, TableRow};

/// Reads the trials of all the files. Each file's trials come in the order of their first rows.
pub fn read(
    request: &Request,
    spellings: &mut Spellings,
    fields: &mut Fields,
    messages: &mut Messages,
) -> Result<Vec<RecordedTrial>, Error> {
    let expected = &Expected {
        meanings: &request.meanings,
        ..EXPECTED
    };
    let mut trials = Vec::new();
    for file in &request.tables {
        if file.is_dir() {
            return Err(Error::Folder(file.clone()));
        }
        if let Some(table) = tables::open(file, expected, messages)?
            && let Some(layout) = TableLayout::of(file, &table, request.capacities, messages)
        {
            let visits = Visits::new(request.visit);
            trials.extend(read_rows(
                &table, &layout, visits, spellings, fields, messages,
            ));
        }
    }
    Ok(trials)
}

/// Reads a table's trials. The rows of different sessions may be mixed, so each session has its own
/// open trial.
fn read_rows(
    table: &Table,
    layout: &TableLayout,
    mut visits: Visits,
    spellings: &mut Spellings,
    fields: &mut Fields,
    messages: &mut Messages,
) -> Vec<RecordedTrial> {
    let file = &layout.source.file;
    let mut cell_notes = CellNotes::default();
    let mut open_trials = HashMap::<SessionKey, OpenTrial>::new();
    let mut trials = Vec::new();
    for mut row in table.rows() {
        row.cells
            .retain(|(column, _)| !layout.unread.contains(column));
        cell_notes.inspect(&row, table);
        spellings.unify(&mut row, file, messages);
        let Some(session_key) = messages.checked(file, visits.session_key(&row, "participant_id"))
        else {
            continue;
        };
        fields.add(&row, &session_key, layout.mark, file, messages);
        let current = open_trials.get(&session_key).map(|trial| &trial.key);
        let Some(key) = trial_key(&row, current, file, messages) else {
            continue;
        };
        if current != Some(&key) {
            let next = OpenTrial::new(session_key.clone(), key, row.number);
            let finished = open_trials.insert(session_key.clone(), next);
            trials.extend(finished.and_then(|trial| trial.close(layout, messages)));
        }
        if let Some(trial) = open_trials.get_mut(&session_key) {
            trial.add(row, layout, messages);
        }
    }
    for trial in open_trials.into_values() {
        trials.extend(trial.close(layout, messages));
    }
    cell_notes.report(file, messages);
    trials.sort_by_key(|trial| trial.row);
    trials
}

/// Reads which trial a row belongs to. An empty `block` continues the block of the session's
/// previous row, and an empty `try_number` continues the current try.
fn trial_key(
    row: &TableRow,
    current: Option<&TrialKey>,
    file: &Path,
    messages: &mut Messages,
) -> Option<TrialKey> {
    let label = messages.checked(file, required(row, "trial", cells::label));
    let block = messages.checked(file, optional(row, "block", cells::name));
    let try_number = messages.checked(file, optional(row, "try_number", cells::whole_number));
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
