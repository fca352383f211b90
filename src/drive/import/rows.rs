//! The rows of an imported table, sorted into participants and trials.

use std::collections::HashMap;

use super::cells::{self, optional, required, shared};
use super::fault::{Cause, Fault, all_or_faults};
use super::problem;
use crate::measure::TOO_FAST;
use crate::protocol::MAX_TRIALS;
use crate::session::event::Origin;
use crate::store::Enrolment;
use crate::table::{DecimalMark, Expected, Row, Table};
use crate::time::Micros;
use crate::tower::{Peg, Problem};

const COLUMNS: &[&str] = &[
    // Required.
    "participant_id",
    "trial",
    "start",
    "goal",
    "from_peg",
    "to_peg",
    // Optional.
    "drop_ms",
    "move_limit",
    "visit",
    "group",
    "problem",
    "puzzle",
    "pegs",
    "capacities",
];

/// How many of the first `COLUMNS` every table must have.
const REQUIRED_COLUMNS: usize = 6;

pub const EXPECTED: Expected = Expected {
    known: COLUMNS,
    essential: &["from_peg", "to_peg"],
    ignored: &[],
    decimal_columns: &["drop_ms"],
    prefix: None,
    max_rows: 1_000_000,
};

/// The speed of a shorter trial is not judged by itself: one quick move alone proves nothing.
const MIN_ATTEMPTS_TO_JUDGE: usize = 3;

/// One visit of one participant, as the table has it.
pub struct RecordedSession {
    /// The number of its first row.
    pub row: usize,
    pub participant: String,
    pub visit: u32,
    /// Empty if the table names none.
    pub group: String,
    pub trials: Vec<RecordedTrial>,
}

impl RecordedSession {
    pub fn enrolment(&self) -> Enrolment {
        Enrolment {
            visit: Some(self.visit),
            ..Enrolment::new(self.participant.clone(), Origin::Imported)
        }
    }
}

/// One trial, as the table has it. Its moves have not been held against the rules yet.
pub struct RecordedTrial {
    pub number: u32,
    pub name: Option<String>,
    pub problem: Problem,
    pub move_limit: Option<u32>,
    pub attempts: Vec<RecordedAttempt>,
}

/// One row's move, which need not be legal.
pub struct RecordedAttempt {
    pub row: usize,
    pub from: Peg,
    pub to: Peg,
    /// When the disk was put down, since the trial began.
    pub drop_time: Option<Micros>,
}

/// Which session a row belongs to.
#[derive(PartialEq, Eq, Hash)]
struct SessionKey {
    participant: String,
    visit: u32,
}

impl SessionKey {
    /// Refuses a row that does not say which trial of which session it belongs to.
    fn of(row: &Row) -> Result<SessionKey, Fault> {
        if row.cell("trial").is_none() {
            return Err(Fault::in_cell(row.number, "trial", Cause::Empty));
        }
        Ok(SessionKey {
            participant: required(row, "participant_id", cells::participant_id)?,
            visit: optional(row, "visit", cells::whole_number)?.unwrap_or(1),
        })
    }
}

/// The rows of one session, which need not stand together in the table.
struct SessionRows<'a> {
    key: &'a SessionKey,
    rows: Vec<&'a Row>,
}

/// What a row's `trial` cell says.
#[derive(PartialEq, Eq, Hash)]
enum TrialLabel<'a> {
    Number(u32),
    Text(&'a str),
}

impl TrialLabel<'_> {
    fn of(row: &Row) -> TrialLabel<'_> {
        let Some(cell) = row.cell("trial") else {
            return TrialLabel::Text("");
        };
        match cells::whole_number(cell) {
            Ok(number) => TrialLabel::Number(number),
            Err(_) => TrialLabel::Text(&cell.text),
        }
    }

    fn number(&self) -> Option<u32> {
        match *self {
            TrialLabel::Number(number) => Some(number),
            TrialLabel::Text(_) => None,
        }
    }
}

/// The table's sessions, in the order in which they first appear.
pub fn read(table: &Table) -> Result<Vec<RecordedSession>, Vec<Fault>> {
    check_header(table)?;
    let keys = all_or_faults(table.rows.iter().map(SessionKey::of))?;
    let sessions = group_by_session(&table.rows, &keys)
        .into_iter()
        .map(|session| read_session(session.key, &session.rows, table.decimal_mark));
    all_or_faults(sessions)
}

fn check_header(table: &Table) -> Result<(), Vec<Fault>> {
    let missing: Vec<Fault> = COLUMNS[..REQUIRED_COLUMNS]
        .iter()
        .filter(|column| !table.columns.contains(column))
        .map(|column| Fault::MissingColumn(column))
        .collect();
    if !missing.is_empty() {
        return Err(missing);
    }
    if table.rows.is_empty() {
        return Err(vec![Fault::NoRows]);
    }
    Ok(())
}

/// `keys` has the key of each row.
fn group_by_session<'a>(rows: &'a [Row], keys: &'a [SessionKey]) -> Vec<SessionRows<'a>> {
    let mut sessions = Vec::new();
    let mut indices = HashMap::new();
    for (row, key) in rows.iter().zip(keys) {
        let index = *indices.entry(key).or_insert(sessions.len());
        if index == sessions.len() {
            sessions.push(SessionRows { key, rows: vec![] });
        }
        sessions[index].rows.push(row);
    }
    sessions
}

fn read_session(
    key: &SessionKey,
    rows: &[&Row],
    mark: DecimalMark,
) -> Result<RecordedSession, Fault> {
    let mut trials = read_trials(rows, mark)?;
    check_milliseconds(&trials)?;
    // A trial or two may be in other units than the rest.
    for trial in &trials {
        if trial.attempts.len() >= MIN_ATTEMPTS_TO_JUDGE {
            check_milliseconds(std::slice::from_ref(trial))?;
        }
    }
    trials.sort_by_key(|trial| trial.number);
    Ok(RecordedSession {
        row: rows[0].number,
        participant: key.participant.clone(),
        visit: key.visit,
        group: shared(rows, "group", cells::text)?.unwrap_or_default(),
        trials,
    })
}

/// A session's trials, in the table's order.
fn read_trials(rows: &[&Row], mark: DecimalMark) -> Result<Vec<RecordedTrial>, Fault> {
    let rows_by_trial: Vec<&[&Row]> = rows
        .chunk_by(|row, next| TrialLabel::of(row) == TrialLabel::of(next))
        .collect();
    check_trial_labels(&rows_by_trial)?;

    let numbers: Option<Vec<u32>> = rows_by_trial
        .iter()
        .map(|rows| TrialLabel::of(rows[0]).number())
        .collect();
    let mut trials = Vec::new();
    if let Some(numbers) = numbers {
        for (number, rows) in numbers.into_iter().zip(rows_by_trial) {
            trials.push(read_trial(number, rows, mark)?);
        }
    } else {
        // Trials that are not all numbered from 1 are counted in order, and keep their labels as
        // names.
        for (number, rows) in (1..).zip(rows_by_trial) {
            let mut trial = read_trial(number, rows, mark)?;
            if trial.name.is_none() {
                trial.name = rows[0].get("trial").map(String::from);
            }
            trials.push(trial);
        }
    }
    Ok(trials)
}

/// Refuses a label that comes back after another, and too many labels.
fn check_trial_labels(rows_by_trial: &[&[&Row]]) -> Result<(), Fault> {
    let mut first_rows = HashMap::new();
    for (index, rows) in rows_by_trial.iter().enumerate() {
        let row = rows[0];
        if let Some(first_row) = first_rows.insert(TrialLabel::of(row), row.number) {
            let cause = Cause::SplitTrial { first_row };
            return Err(Fault::in_cell(row.number, "trial", cause));
        }
        if index == MAX_TRIALS {
            return Err(Fault::in_cell(row.number, "trial", Cause::TooManyTrials));
        }
    }
    Ok(())
}

/// Times in seconds, read as milliseconds, make the average move quicker than anyone can be.
fn check_milliseconds(trials: &[RecordedTrial]) -> Result<(), Fault> {
    let timed_attempts = trials
        .iter()
        .flat_map(|trial| &trial.attempts)
        .filter(|attempt| attempt.drop_time.is_some());
    let Some(first) = timed_attempts.clone().next() else {
        return Ok(());
    };
    let total: Micros = trials
        .iter()
        .filter_map(|trial| trial.attempts.last()?.drop_time)
        .sum();
    let average = Micros(total.0 / timed_attempts.count() as i64);
    if average < TOO_FAST {
        let cause = Cause::TooFast { average };
        return Err(Fault::in_cell(first.row, "drop_ms", cause));
    }
    Ok(())
}

fn read_trial(number: u32, rows: &[&Row], mark: DecimalMark) -> Result<RecordedTrial, Fault> {
    let problem = problem::read(rows)?;
    let move_limit = shared(rows, "move_limit", cells::whole_number)?;
    if move_limit.is_some_and(|limit| limit < problem.minimum()) {
        let cause = Cause::MoveLimitTooLow { problem };
        return Err(Fault::in_cell(rows[0].number, "move_limit", cause));
    }
    let attempts = read_attempts(rows, mark)?;
    let name = shared(rows, "problem", cells::text)?;
    Ok(RecordedTrial {
        number,
        name,
        problem,
        move_limit,
        attempts,
    })
}

fn read_attempts(rows: &[&Row], mark: DecimalMark) -> Result<Vec<RecordedAttempt>, Fault> {
    // A lone row with no pegs is a trial in which no move was made.
    if let [row] = rows
        && row.cell("from_peg").is_none()
        && row.cell("to_peg").is_none()
    {
        return Ok(vec![]);
    }
    let mut attempts: Vec<RecordedAttempt> = Vec::new();
    for row in rows {
        let drop_time = optional(row, "drop_ms", |cell| cells::time(cell, mark))?;
        if let Some(previous) = attempts.last() {
            check_time_order(previous.drop_time, drop_time)
                .map_err(|cause| Fault::in_cell(row.number, "drop_ms", cause))?;
        }
        attempts.push(RecordedAttempt {
            row: row.number,
            from: required(row, "from_peg", cells::peg)?,
            to: required(row, "to_peg", cells::peg)?,
            drop_time,
        });
    }
    Ok(attempts)
}

fn check_time_order(previous: Option<Micros>, next: Option<Micros>) -> Result<(), Cause> {
    match (previous, next) {
        (Some(earlier), Some(later)) if later < earlier => {
            Err(Cause::TimeRunsBackwards { earlier, later })
        }
        (Some(_), None) | (None, Some(_)) => Err(Cause::PartlyTimed),
        _ => Ok(()),
    }
}
