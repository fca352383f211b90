//! The rows of an imported table, sorted into participants and trials.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::all_or_faults;
use crate::english::counted;
use crate::measure::TOO_FAST;
use crate::protocol::{MAX_MOVES, MAX_TRIALS};
use crate::puzzle::{Peg, Problem, State};
use crate::store::name::participant_id;
use crate::table::{Cell, DecimalMark, Expected, Row, Table};
use crate::time::Micros;

/// The first six are required.
const COLUMNS: &[&str] = &[
    "participant_id",
    "trial",
    "start",
    "goal",
    "from_peg",
    "to_peg",
    "drop_ms",
    "move_limit",
    "visit",
    "group",
    "problem",
];

pub const EXPECTED: Expected = Expected {
    known: COLUMNS,
    essential: &["from_peg", "to_peg"],
    ignored: &[],
    decimal_columns: &["drop_ms"],
    max_rows: 1_000_000,
};

pub struct RecordedSession {
    pub row: usize,
    pub participant: String,
    pub visit: u32,
    pub group: String,
    pub trials: Vec<RecordedTrial>,
}

pub struct RecordedTrial {
    pub number: u32,
    pub name: Option<String>,
    pub problem: Problem,
    pub move_limit: Option<u32>,
    pub attempts: Vec<RecordedAttempt>,
}

pub struct RecordedAttempt {
    pub row: usize,
    pub from: Peg,
    pub to: Peg,
    pub drop: Option<Micros>,
}

type Reading<T> = Result<T, String>;

pub fn read(table: &Table) -> Result<Vec<RecordedSession>, Vec<String>> {
    let missing = COLUMNS[..6]
        .iter()
        .filter(|column| !table.columns.contains(column));
    all_or_faults(
        missing.map(|column| Err::<(), _>(format!("the header: the column `{column}` is missing"))),
    )?;
    if table.rows.is_empty() {
        return Err(vec!["the header: there are no rows under it".into()]);
    }
    let owners = all_or_faults(table.rows.iter().map(|row| {
        required(row, "trial", Ok)?;
        let participant = required(row, "participant_id", |cell| participant_id(&cell.text))?;
        Ok((participant, optional(row, "visit", whole)?.unwrap_or(1)))
    }))?;
    let (mut places, mut sessions) = (HashMap::new(), Vec::<(_, Vec<&Row>)>::new());
    for (row, owner) in table.rows.iter().zip(&owners) {
        let place = *places.entry(owner).or_insert_with(|| {
            sessions.push((owner, vec![]));
            sessions.len() - 1
        });
        sessions[place].1.push(row);
    }
    all_or_faults(
        sessions
            .into_iter()
            .map(|(owner, rows)| session(owner.clone(), &rows, table.decimal_mark)),
    )
}

fn session(
    (participant, visit): (String, u32),
    rows: &[&Row],
    mark: DecimalMark,
) -> Reading<RecordedSession> {
    let runs: Vec<&[&Row]> = rows.chunk_by(|a, b| label(a) == label(b)).collect();
    let mut first_rows = HashMap::new();
    for (count, run) in runs.iter().enumerate() {
        if let Some(earlier) = first_rows.insert(label(run[0]), run[0].number) {
            return Err(fault(
                run[0],
                "trial",
                format!("this trial began in row {earlier}, and another came between"),
            ));
        }
        if count == MAX_TRIALS {
            return Err(fault(
                run[0],
                "trial",
                format!("a session has at most {MAX_TRIALS} trials"),
            ));
        }
    }
    // Trials that are not all numbered from 1 are counted in order, and keep their labels as names.
    let is_numbered = runs.iter().all(|run| label(run[0]).is_ok());
    let mut trials = Vec::new();
    for (count, run) in (1..).zip(runs) {
        let mut trial = trial(
            label(run[0]).ok().filter(|_| is_numbered).unwrap_or(count),
            run,
            mark,
        )?;
        trial.name = trial.name.or(run[0]
            .get("trial")
            .filter(|_| !is_numbered)
            .map(String::from));
        trials.push(trial);
    }
    check_milliseconds(&trials)?;
    // A trial or two may be in other units than the rest. One quick move alone proves nothing.
    for trial in trials.iter().filter(|trial| trial.attempts.len() >= 3) {
        check_milliseconds(std::slice::from_ref(trial))?;
    }
    trials.sort_by_key(|trial| trial.number);
    let group = shared(rows, "group", parsed)?.unwrap_or_default();
    Ok(RecordedSession {
        row: rows[0].number,
        participant,
        visit,
        group,
        trials,
    })
}

/// Times in seconds, read as milliseconds, make the average move quicker than anyone can be.
fn check_milliseconds(trials: &[RecordedTrial]) -> Reading<()> {
    let timed = trials
        .iter()
        .flat_map(|trial| &trial.attempts)
        .filter(|attempt| attempt.drop.is_some());
    let Some(first) = timed.clone().next() else {
        return Ok(());
    };
    let total: Micros = trials
        .iter()
        .filter_map(|trial| trial.attempts.last()?.drop)
        .sum();
    let average = Micros(total.0 / timed.count() as i64);
    if average >= TOO_FAST {
        return Ok(());
    }
    Err(format!(
        "row {}, column `drop_ms`: from here the average move takes {} ms, which nobody can do. If these are seconds, \
         multiply them by 1000. If no times were taken, leave the cells empty",
        first.row,
        average.as_ms()
    ))
}

/// A trial's number, or else its text.
fn label(row: &Row) -> Result<u32, &str> {
    let cell = row.cell("trial").ok_or("")?;
    whole(cell).map_err(|_| cell.text.as_str())
}

fn trial(number: u32, rows: &[&Row], mark: DecimalMark) -> Reading<RecordedTrial> {
    let state = |column| {
        shared(rows, column, parsed::<State>)?.ok_or_else(|| fault(rows[0], column, "it is empty"))
    };
    let (start, goal) = (state("start")?, state("goal")?);
    let problem = Problem::new(start, goal).filter(|_| start != goal);
    let problem = problem.ok_or_else(|| {
        fault(
            rows[0],
            "goal",
            format!("it must be another position of the disks in {start}"),
        )
    })?;
    let move_limit = shared(rows, "move_limit", whole)?;
    if move_limit.is_some_and(|limit| limit < problem.minimum()) {
        return Err(fault(
            rows[0],
            "move_limit",
            format!(
                "{start} to {goal} needs at least {}",
                counted(problem.minimum() as usize, "move")
            ),
        ));
    }
    let mut attempts: Vec<RecordedAttempt> = Vec::new();
    // A lone row with no pegs is a trial in which no move was made.
    for row in rows
        .iter()
        .filter(|row| rows.len() > 1 || row.get("from_peg").or(row.get("to_peg")).is_some())
    {
        let drop = optional(row, "drop_ms", |cell| match cell.number(mark)? {
            ms @ 0.0..=1e9 => Ok(Micros::from_ms(ms)),
            _ => Err(format!(
                "`{}` is not a time since the trial began",
                cell.text
            )),
        })?;
        match attempts.last().map(|last| (last.drop, drop)) {
            Some((Some(earlier), Some(later))) if later < earlier => {
                return Err(fault(
                    row,
                    "drop_ms",
                    format!("time runs backwards, from {earlier} to {later}"),
                ));
            }
            Some((earlier, later)) if earlier.is_some() != later.is_some() => {
                return Err(fault(
                    row,
                    "drop_ms",
                    "give a time in every row of a trial, or in none",
                ));
            }
            _ => {}
        }
        let (from, to) = (
            required(row, "from_peg", parsed)?,
            required(row, "to_peg", parsed)?,
        );
        attempts.push(RecordedAttempt {
            row: row.number,
            from,
            to,
            drop,
        });
    }
    Ok(RecordedTrial {
        number,
        name: shared(rows, "problem", parsed)?,
        problem,
        move_limit,
        attempts,
    })
}

/// A value that belongs to all the rows. People often write it in the first only.
fn shared<T: PartialEq + Display>(
    rows: &[&Row],
    column: &str,
    read: fn(&Cell) -> Reading<T>,
) -> Reading<Option<T>> {
    let mut found: Option<T> = None;
    for row in rows {
        match (&found, optional(row, column, read)?) {
            (Some(first), Some(other)) if *first != other => {
                return Err(fault(
                    row,
                    column,
                    format!("it changes from {first} to {other}"),
                ));
            }
            (_, value) => found = found.or(value),
        }
    }
    Ok(found)
}

fn optional<'a, T>(
    row: &'a Row,
    column: &str,
    read: impl Fn(&'a Cell) -> Reading<T>,
) -> Reading<Option<T>> {
    // R and pandas write these for a missing value.
    let is_missing = |text: &str| {
        ["drop_ms", "move_limit"].contains(&column) && ["NA", "NaN", "nan", "n/a"].contains(&text)
    };
    row.cell(column)
        .filter(|cell| !is_missing(&cell.text))
        .map(read)
        .transpose()
        .map_err(|cause| fault(row, column, cause))
}

fn required<'a, T>(
    row: &'a Row,
    column: &str,
    read: impl Fn(&'a Cell) -> Reading<T>,
) -> Reading<T> {
    optional(row, column, read)?.ok_or_else(|| fault(row, column, "it is empty"))
}

/// An accent can be stored in two ways, which must not make two groups.
fn parsed<T: FromStr<Err: Display>>(cell: &Cell) -> Reading<T> {
    String::from_iter(cell.text.nfc())
        .parse()
        .map_err(|cause: T::Err| cause.to_string())
}

fn whole(cell: &Cell) -> Reading<u32> {
    let text = cell
        .stored
        .map_or_else(|| cell.text.clone(), |number| number.to_string());
    let digits = text
        .strip_suffix(".0")
        .or(text.strip_suffix(",0"))
        .unwrap_or(&text);
    let number = digits
        .parse()
        .ok()
        .filter(|number| (1..=MAX_MOVES).contains(number));
    number.ok_or_else(|| format!("`{text}` is not a whole number from 1 to {MAX_MOVES}"))
}

fn fault(row: &Row, column: &str, cause: impl Display) -> String {
    format!("row {}, column `{column}`: {cause}", row.number)
}
