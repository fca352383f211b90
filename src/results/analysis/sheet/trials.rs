//! The sheet's line for each trial.

use super::table::or_dash;
use crate::base::time::Micros;
use crate::engine::plan::{Appearance, Mode};
use crate::engine::session::event::Outcome;
use crate::engine::tower::Problem;
use crate::results::analysis::session::{SessionResult, TrialResult};

/// One trial's line of the sheet.
pub struct TrialLine {
    pub number: u32,
    pub block: String,
    pub problem: Problem,
    pub own_balls: Option<Box<Appearance>>,
    pub cells: Vec<String>,
}

/// A column's title, and how to get a trial's cell.
type Column = (&'static str, fn(&TrialResult) -> Option<String>);

const COLUMNS: [Column; 7] = [
    ("Moves", |trial| {
        (trial.mode != Mode::Count).then(|| trial.moves.to_string())
    }),
    ("Answer", |trial| Some(trial.count?.to_string())),
    ("Minimum", |trial| Some(trial.minimum.to_string())),
    ("Planning (s)", |trial| seconds(trial.free_first_move)),
    ("Time (s)", |trial| seconds(trial.duration)),
    ("Violations", |trial| {
        Some(
            trial
                .violations
                .filter(|_| trial.mode != Mode::Count)?
                .to_string(),
        )
    }),
    ("Result", |trial| Some(result(trial))),
];

/// Returns the titles of the cells, and a line for each trial that was meant to be scored. A column
/// that would be empty is left out.
pub fn table(session: &SessionResult) -> (Vec<&'static str>, Vec<TrialLine>) {
    let tests = || session.trials.iter().filter(|trial| trial.is_a_test());
    let mut columns = COLUMNS.to_vec();
    columns.retain(|(_, cell_of)| tests().any(|trial| cell_of(trial).is_some()));
    let line = |trial: &TrialResult| TrialLine {
        number: trial.number,
        block: trial.block.clone(),
        problem: trial.problem,
        own_balls: trial.own_balls.clone(),
        cells: Vec::from_iter(columns.iter().map(|(_, cell_of)| or_dash(cell_of(trial)))),
    };
    (
        columns.iter().map(|&(title, _)| title).collect(),
        tests().map(line).collect(),
    )
}

fn seconds(time: Option<Micros>) -> Option<String> {
    Some(format!("{:.1}", time?.as_s()))
}

fn result(trial: &TrialResult) -> String {
    let mut result = result_in_words(trial).to_owned();
    if trial.try_number > 1 {
        result += &format!(", try {}", trial.try_number);
    }
    if trial.is_second_showing {
        result += ", seen before";
    }
    result
}

fn result_in_words(trial: &TrialResult) -> &'static str {
    match trial.outcome {
        Some(Outcome::Solved) if trial.optimal == Some(true) => "fewest moves",
        Some(Outcome::Solved) => "solved",
        Some(Outcome::Answered) if trial.count_correct == Some(true) => "correct",
        Some(Outcome::Answered) => "wrong",
        Some(Outcome::TimeLimit) => "out of time",
        Some(Outcome::MoveLimit) => "out of moves",
        Some(Outcome::GaveUp) => "given up",
        Some(Outcome::Stopped) => "stopped",
        Some(Outcome::Skipped) => "skipped",
        Some(Outcome::Unfinished | Outcome::Interrupted) | None => "unfinished",
    }
}
