//! The measures that the results compare.

use std::collections::BTreeSet;

use Values::{OfTrial, WithinTrial};

use super::comparison::Case;
use super::session::TrialResult;
use crate::base::time::Micros;
use crate::engine::tower::Puzzle;
use crate::results::statistics::{Quantity, median};

/// A measure whose values are taken from trials, and summed up for each participant.
#[derive(Clone, Copy)]
pub struct Measure {
    pub title: &'static str,
    pub quantity: Quantity,
    values: Values,
}

#[derive(Clone, Copy)]
enum Values {
    /// The measure has at most one value for each trial.
    OfTrial(fn(&TrialResult) -> Option<f64>),
    /// The measure has a value for each move or probe. A long trial therefore weighs more, as it
    /// does in summary.csv.
    WithinTrial(fn(&TrialResult) -> Vec<f64>),
}

/// This and [`SOLVED`] are shares of problems, as in summary.csv: any try at a problem counts.
pub const OPTIMAL: Measure = Measure {
    title: "Solved in the fewest moves (%)",
    quantity: Quantity::Percentage,
    values: OfTrial(|trial| trial.problem_result?.optimal.map(percent)),
};

/// What the model of adults' moves predicts for the problems that count in [`OPTIMAL`].
pub const PREDICTED: Measure = Measure {
    title: "Predicted (%)",
    quantity: Quantity::Percentage,
    values: OfTrial(|trial| {
        trial.problem_result?.optimal?;
        Some(100.0 * trial.predicted_optimal?)
    }),
};

pub const SOLVED: Measure = Measure {
    title: "Solved (%)",
    quantity: Quantity::Percentage,
    values: OfTrial(|trial| Some(percent(trial.problem_result?.is_solved))),
};

pub const EXCESS_MOVES: Measure = Measure {
    title: "Excess moves per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| trial.excess_moves.map(f64::from)),
};

pub const VIOLATIONS: Measure = Measure {
    title: "Violations per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| trial.violations.map(f64::from)),
};

pub const PLANNING_TIME: Measure = Measure {
    title: "Planning time (s)",
    quantity: Quantity::Time,
    values: OfTrial(|trial| trial.free_first_move.map(Micros::as_s)),
};

pub const TIME_PER_MOVE: Measure = Measure {
    title: "Time per move (s)",
    quantity: Quantity::Time,
    values: WithinTrial(|trial| in_seconds(&trial.free_latencies)),
};

pub const CORRECT_COUNTS: Measure = Measure {
    title: "Correct answers (%)",
    quantity: Quantity::Percentage,
    values: OfTrial(|trial| trial.count_correct.map(percent)),
};

pub const COUNT_TIME: Measure = Measure {
    title: "Time to answer (s)",
    quantity: Quantity::Time,
    values: OfTrial(|trial| trial.count_time.map(Micros::as_s)),
};

/// The main scores of trials in which the pieces are moved, in the order of their importance.
pub const RESULTS: [Measure; 5] = [OPTIMAL, EXCESS_MOVES, PLANNING_TIME, TIME_PER_MOVE, SOLVED];

/// The scores of one try on its own, which is an item of a test.
pub const ITEM_SCORES: [Measure; 5] = [
    Measure {
        values: OfTrial(|trial| trial.optimal.map(percent)),
        ..OPTIMAL
    },
    EXCESS_MOVES,
    PLANNING_TIME,
    TIME_PER_MOVE,
    Measure {
        values: OfTrial(|trial| trial.solved.map(percent)),
        ..SOLVED
    },
];

/// The scores of counting trials, in which the participant states the minimum number of moves.
pub const COUNTING: [Measure; 2] = [CORRECT_COUNTS, COUNT_TIME];

pub const LEARNING: [Measure; 2] = [
    Measure {
        title: "Optimal moves (%)",
        quantity: Quantity::Percentage,
        values: OfTrial(|trial| trial.optimal_move_share.map(|share| 100.0 * share)),
    },
    TIME_PER_MOVE,
];

const LARGER_ON_SMALLER: Measure = Measure {
    title: "Larger on smaller, per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| Some(trial.drops_on_smaller? as f64)),
};

const PEG_FULL: Measure = Measure {
    title: "Peg full, per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| Some(trial.drops_on_full_peg? as f64)),
};

const COVERED: Measure = Measure {
    title: "Covered disk, per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| Some(trial.presses_on_covered? as f64)),
};

/// Returns a measure for each kind of violation that these puzzles have.
pub fn kinds_of_violation(puzzles: &BTreeSet<Puzzle>) -> Vec<Measure> {
    let of_puzzle = |puzzle: &Puzzle| match puzzle {
        Puzzle::Hanoi => LARGER_ON_SMALLER,
        Puzzle::London => PEG_FULL,
    };
    puzzles.iter().map(of_puzzle).chain([COVERED]).collect()
}

pub const POINTS: Measure = Measure {
    title: "Points per trial",
    quantity: Quantity::Signed,
    values: OfTrial(|trial| trial.points.map(|points| points as f64)),
};

pub const TIME_TO_RESUME: Measure = Measure {
    title: "Time to resume (s)",
    quantity: Quantity::Time,
    values: OfTrial(|trial| trial.resumption.map(Micros::as_s)),
};

pub const THINK_TIME: Measure = Measure {
    title: "Ordinary think time (s)",
    quantity: Quantity::Time,
    values: WithinTrial(|trial| in_seconds(&trial.free_think_times)),
};

pub const PROBES_HIT: Measure = Measure {
    title: "Probes hit (%)",
    quantity: Quantity::Percentage,
    values: WithinTrial(|trial| trial.probe_hits.iter().copied().map(percent).collect()),
};

pub const PROBE_LATENCY: Measure = Measure {
    title: "Latency of hits (s)",
    quantity: Quantity::Time,
    values: WithinTrial(|trial| in_seconds(&trial.probe_latencies)),
};

pub const FALSE_ALARMS: Measure = Measure {
    title: "False alarms per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| Some(trial.false_alarms? as f64)),
};

fn percent(is_so: bool) -> f64 {
    100.0 * f64::from(is_so)
}

fn in_seconds(times: &[Micros]) -> Vec<f64> {
    times.iter().map(|time| time.as_s()).collect()
}

impl Measure {
    /// Whether the measure says that a problem was passed or failed, as opposed to a count or a
    /// time.
    pub fn is_success(&self) -> bool {
        self.quantity == Quantity::Percentage
    }

    pub fn is_time(&self) -> bool {
        self.quantity == Quantity::Time
    }

    /// Whether any of these trials has a value. Imported moves, for example, may have no times.
    pub fn is_in(&self, cases: &[Case]) -> bool {
        cases
            .iter()
            .any(|case| !self.values_of([case.trial]).is_empty())
    }

    pub fn values_of<'a>(&self, trials: impl IntoIterator<Item = &'a TrialResult>) -> Vec<f64> {
        let trials = trials.into_iter();
        match self.values {
            OfTrial(value) => trials.filter_map(value).collect(),
            WithinTrial(values) => trials.flat_map(values).collect(),
        }
    }

    /// Returns one participant's score from their values: the median of a time, which a long pause
    /// does not move, and the mean of anything else.
    pub fn score_from(&self, mut values: Vec<f64>) -> Option<f64> {
        if values.is_empty() {
            None
        } else if self.is_time() {
            Some(median(&mut values))
        } else {
            Some(values.iter().sum::<f64>() / values.len() as f64)
        }
    }

    pub fn score_of<'a>(&self, trials: impl IntoIterator<Item = &'a TrialResult>) -> Option<f64> {
        self.score_from(self.values_of(trials))
    }
}
