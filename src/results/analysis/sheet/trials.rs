//! The sheet's line for each trial.

use super::table::or_dash;
use crate::engine::plan::Mode;
use crate::engine::session::event::Outcome;
use crate::engine::tower::Problem;
use crate::results::analysis::session::{SessionResult, TrialResult};

/// One trial's line of the sheet.
pub struct TrialLine {
    pub number: u32,
    pub block: String,
    pub problem: Problem,
    pub cells: [String; 5],
}

/// A counting trial has its answer in place of the moves, and its time in place of the planning time.
pub fn header(session: &SessionResult) -> [&'static str; 5] {
    let has = |mode| {
        session
            .trials
            .iter()
            .any(|trial| trial.is_a_test() && trial.mode == mode)
    };
    let [moves, time] = match (has(Mode::Play), has(Mode::Count)) {
        (_, false) => ["Moves", "Planning (s)"],
        (false, true) => ["Answer", "Time (s)"],
        (true, true) => ["Moves or answer", "Planning or answer (s)"],
    };
    [moves, "Minimum", time, "Violations", "Result"]
}

impl TrialLine {
    pub(super) fn of(trial: &TrialResult) -> TrialLine {
        let is_count = trial.mode == Mode::Count;
        let moves = if is_count {
            trial.count
        } else {
            Some(trial.moves)
        };
        let time = if is_count {
            trial.count_time
        } else {
            trial.free_first_move
        };
        let mut result = result_in_words(trial).to_owned();
        if trial.try_number > 1 {
            result += &format!(", try {}", trial.try_number);
        }
        if trial.is_second_showing {
            result += ", seen before";
        }
        TrialLine {
            number: trial.number,
            block: trial.block.clone(),
            problem: trial.problem,
            cells: [
                or_dash(moves.map(|moves| moves.to_string())),
                trial.minimum.to_string(),
                or_dash(time.map(|time| format!("{:.1}", time.as_s()))),
                or_dash(
                    trial
                        .violations
                        .filter(|_| !is_count)
                        .map(|count| count.to_string()),
                ),
                result,
            ],
        }
    }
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
