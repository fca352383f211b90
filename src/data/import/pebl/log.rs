//! Reads the rows of one of PEBL's logs. A trial has a row for step 0, which holds the start, and
//! then a row for each time that a piece was put down.

use std::path::Path;

use super::verdict::PeblVerdict;
use crate::base::number::DecimalMark;
use crate::base::time::Micros;
use crate::data::import::cells::{self, filled, optional, required};
use crate::data::import::fault::{Cause, Fault};
use crate::data::import::messages::Messages;
use crate::data::import::record::{Action, Label, RecordedAttempt, SessionKey};
use crate::data::import::tables::ANY_LOG;
use crate::data::import::visits::Visits;
use crate::engine::tower::State;
use crate::files::table::{Expected, Table, TableCell, TableRow};

const COLUMNS: &[&str] = &[
    // These columns are required.
    "sub",
    "trial",
    "current",
    "end",
    "step",
    "trialtime",
    // Only a log of London has these columns.
    "reset",
    "tries",
    // A researcher may add these columns.
    "visit",
    "group",
    // This column shows where one run ends and the next begins.
    "abstime",
    // These columns follow from the others, and are not read.
    "size",
    "score",
    "clicktime",
    "done",
];

const REQUIRED_COLUMNS: usize = 6;

pub const EXPECTED: Expected = Expected {
    known: COLUMNS,
    essential: &["current"],
    ..ANY_LOG
};

/// One try at a problem, as the log has it.
pub struct LoggedTrial {
    pub row: usize,
    pub session_key: SessionKey,
    /// Whether the log has a `visit` cell for this trial.
    pub names_visit: bool,
    pub group: Option<String>,
    pub label: Label,
    pub try_number: u32,
    pub start: State,
    pub goal: State,
    pub steps: Vec<RecordedAttempt>,
    pub was_reset: bool,
    /// When the trial began, counted from the start of PEBL.
    pub began: Option<Micros>,
    /// Whether the trial was solved in time. It is `None` unless a summary lists the trial, or the
    /// trial overran the limit that the user stated.
    pub verdict: Option<PeblVerdict>,
    pub unreadable_times: Vec<Fault>,
}

impl LoggedTrial {
    /// Whether this trial begins a new run. In a new run the trial numbers start again, and so does
    /// PEBL's clock.
    pub fn begins_run_after(&self, previous: &LoggedTrial) -> bool {
        let is_earlier = self
            .began
            .zip(previous.began)
            .is_some_and(|(own, other)| own < other);
        let starts_again = match (&self.label, &previous.label) {
            (Label::Number(own), Label::Number(other)) => {
                (own, self.try_number) <= (other, previous.try_number)
            }
            _ => false,
        };
        is_earlier || starts_again || self.session_key.visit != previous.session_key.visit
    }

    pub fn reaches_goal(&self) -> bool {
        self.steps.last().map(|step| step.action) == Some(Action::Reach(self.goal))
    }

    /// Returns the goal, the start, and then the board after each step.
    pub fn boards(&self) -> impl Iterator<Item = State> {
        let reached = self.steps.iter().filter_map(|step| match step.action {
            Action::Reach(board) => Some(board),
            Action::Move { .. } => None,
        });
        [self.goal, self.start].into_iter().chain(reached)
    }
}

/// Reads the trials of a log. A trial that has a fault is reported and left out.
pub fn read(
    file: &Path,
    table: &Table,
    mut visits: Visits,
    messages: &mut Messages,
) -> Vec<LoggedTrial> {
    let mut required = COLUMNS[..REQUIRED_COLUMNS].iter();
    if let Some(missing) = required.find(|column| !table.columns.contains(column)) {
        messages.refuse(file, Fault::of_file(Cause::MissingColumn(missing)));
        return vec![];
    }
    let rows: Vec<TableRow> = table.rows().collect();
    if rows.is_empty() {
        messages.note(file, "left out, because it has no trial");
    }
    let is_same_trial = |row: &TableRow, next: &TableRow| {
        let is_same = |column| plain(row, column) == plain(next, column);
        plain(next, "step") != "0" && ["sub", "trial", "tries"].into_iter().all(is_same)
    };
    let mut trials = Vec::new();
    for rows in rows.chunk_by(is_same_trial) {
        trials.extend(messages.checked(file, trial(rows, table.decimal_mark, &mut visits)));
    }
    trials
}

fn plain<'a>(row: &'a TableRow, column: &str) -> &'a str {
    cells::without_zero_decimal(row.get(column).unwrap_or_default())
}

fn trial(rows: &[TableRow], mark: DecimalMark, visits: &mut Visits) -> Result<LoggedTrial, Fault> {
    for (due, row) in rows.iter().enumerate() {
        if plain(row, "step") != due.to_string() {
            return Err(Fault::in_cell(
                row.number,
                "step",
                Cause::StepOutOfTurn { due },
            ));
        }
    }
    let first = &rows[0];
    let mut trial = LoggedTrial {
        row: first.number,
        session_key: visits.session_key(first, "sub")?,
        names_visit: filled(first, "visit").is_some(),
        group: optional(first, "group", cells::text)?,
        label: required(first, "trial", cells::label)?,
        try_number: optional(first, "tries", cells::whole_number)?.unwrap_or(1),
        start: required(first, "current", board)?,
        goal: required(first, "end", board)?,
        steps: Vec::with_capacity(rows.len() - 1),
        was_reset: false,
        // An unreadable `abstime` is ignored, because the trial numbers still show where a run
        // begins.
        began: optional(first, "abstime", |cell| cells::milliseconds(cell, mark))
            .unwrap_or_default(),
        verdict: None,
        unreadable_times: Vec::new(),
    };
    for row in &rows[1..] {
        let time = optional(row, "trialtime", |cell| cells::milliseconds(cell, mark));
        trial.steps.push(RecordedAttempt {
            row: row.number,
            action: Action::Reach(required(row, "current", board)?),
            pickup: None,
            drop: time.unwrap_or_else(|fault| {
                trial.unreadable_times.push(fault);
                None
            }),
        });
        trial.was_reset = optional(row, "reset", cells::flag)?.unwrap_or(false);
    }
    Ok(trial)
}

/// Reads a board in PEBL's notation. A board of Hanoi gives each disk's peg, largest disk first. A
/// board of London lists each peg's balls from the bottom, between bars.
fn board(cell: &TableCell) -> Result<State, Cause> {
    let text = cells::without_zero_decimal(&cell.text);
    let board = if text.contains('|') {
        text.parse().ok()
    } else {
        let smallest_first: String = text.chars().rev().collect();
        cells::letters_for_numbers(&smallest_first).parse().ok()
    };
    board.ok_or_else(|| Cause::NotAPeblBoard(text.to_owned()))
}
