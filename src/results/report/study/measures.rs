//! The measures that the report compares.

use std::collections::BTreeSet;

use Values::{OfTrial, WithinTrial};

use super::comparison::Case;
use crate::base::time::Micros;
use crate::engine::measure::{ProbeOutcome, TrialScore};
use crate::engine::session::event::{PersonId, Reason};
use crate::engine::tower::Puzzle;
use crate::results::report::chart::Scale;
use crate::results::report::statistics::{Estimate, Quantity};

/// A measure whose values are taken from trials, and averaged for each participant.
pub struct Measure {
    pub title: &'static str,
    quantity: Quantity,
    values: Values,
}

enum Values {
    /// The measure has at most one value for each trial.
    OfTrial(fn(&TrialScore) -> Option<f64>),
    /// The measure has a value for each move or probe. A long trial therefore weighs more, as it
    /// does in summary.csv.
    WithinTrial(fn(&TrialScore) -> Vec<f64>),
}

const SOLVED: Measure = Measure {
    title: "Solved (%)",
    quantity: Quantity::Percentage,
    values: OfTrial(|trial| trial.trial.solved().map(percent)),
};

const OPTIMAL: Measure = Measure {
    title: "Solved in the fewest moves (%)",
    quantity: Quantity::Percentage,
    values: OfTrial(|trial| trial.trial.optimal().map(percent)),
};

const EXCESS_MOVES: Measure = Measure {
    title: "Excess moves",
    quantity: Quantity::Count,
    values: OfTrial(|trial| trial.trial.excess_moves().map(f64::from)),
};

const FIRST_MOVE: Measure = Measure {
    title: "Free first move (s)",
    quantity: Quantity::Time,
    values: OfTrial(|trial| trial.free_first_move().map(Micros::as_s)),
};

const MEDIAN_LATENCY: Measure = Measure {
    title: "Median latency (s)",
    quantity: Quantity::Time,
    values: OfTrial(|trial| trial.median_latency().map(Micros::as_s)),
};

const CORRECT_COUNTS: Measure = Measure {
    title: "Correct answers (%)",
    quantity: Quantity::Percentage,
    values: OfTrial(|trial| trial.count_correct().map(percent)),
};

const COUNT_TIME: Measure = Measure {
    title: "Time to answer (s)",
    quantity: Quantity::Time,
    values: OfTrial(|trial| trial.count_time().map(Micros::as_s)),
};

pub const RESULTS: [Measure; 3] = [SOLVED, EXCESS_MOVES, FIRST_MOVE];

/// The scores whose reliability is reported for trials in which the pieces are moved.
pub const MAIN_PLAY_SCORES: [Measure; 5] =
    [SOLVED, OPTIMAL, EXCESS_MOVES, FIRST_MOVE, MEDIAN_LATENCY];
/// The scores of counting trials, in which the participant states the minimum number of moves.
pub const COUNTING: [Measure; 2] = [CORRECT_COUNTS, COUNT_TIME];

pub const LEARNING: [Measure; 2] = [
    Measure {
        title: "Optimal moves (%)",
        quantity: Quantity::Percentage,
        values: OfTrial(|trial| trial.optimal_move_share().map(|share| 100.0 * share)),
    },
    MEDIAN_LATENCY,
];

const LARGER_ON_SMALLER: Measure = Measure {
    title: "Larger on smaller, per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| Some(trial.drops_on_smaller()? as f64)),
};

const PEG_FULL: Measure = Measure {
    title: "Peg full, per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| Some(trial.drops_on_full_peg()? as f64)),
};

const COVERED: Measure = Measure {
    title: "Covered disk, per trial",
    quantity: Quantity::Count,
    values: OfTrial(|trial| Some(trial.count(Reason::CoveredDisk)? as f64)),
};

/// Returns a measure for each kind of violation that these puzzles have.
pub fn violations(puzzles: &BTreeSet<Puzzle>) -> Vec<Measure> {
    let of_puzzle = |puzzle: &Puzzle| match puzzle {
        Puzzle::Hanoi => LARGER_ON_SMALLER,
        Puzzle::London => PEG_FULL,
    };
    puzzles.iter().map(of_puzzle).chain([COVERED]).collect()
}

pub const POINTS: [Measure; 1] = [Measure {
    title: "Points per trial",
    quantity: Quantity::Signed,
    values: OfTrial(|trial| trial.points().map(|points| points as f64)),
}];

pub const RESUMPTION: [Measure; 2] = [
    Measure {
        title: "Time to resume (s)",
        quantity: Quantity::Time,
        values: OfTrial(|trial| trial.resumption().map(Micros::as_s)),
    },
    Measure {
        title: "Ordinary think time (s)",
        quantity: Quantity::Time,
        values: WithinTrial(|trial| trial.free_think_times().map(Micros::as_s).collect()),
    },
];

pub const SECOND_TASK: [Measure; 3] = [
    Measure {
        title: "Probes hit (%)",
        quantity: Quantity::Percentage,
        values: WithinTrial(|trial| {
            let hits = trial.whole_probes().map(|probe| probe.is_hit());
            hits.map(percent).collect()
        }),
    },
    Measure {
        title: "Latency of hits (s)",
        quantity: Quantity::Time,
        values: WithinTrial(|trial| trial.probe_latencies().map(Micros::as_s).collect()),
    },
    Measure {
        title: "False alarms per trial",
        quantity: Quantity::Count,
        values: OfTrial(|trial| Some(trial.probes_with(ProbeOutcome::FalseAlarm)? as f64)),
    },
];

fn percent(is_so: bool) -> f64 {
    100.0 * f64::from(is_so)
}

impl Measure {
    pub fn scale(&self) -> Scale {
        Scale {
            title: self.title,
            quantity: self.quantity,
        }
    }

    pub fn estimate<'a>(&self, cases: impl Iterator<Item = Case<'a>>) -> Estimate {
        Estimate::across(self.quantity, self.values_with_people(cases))
    }

    /// Returns each value of the measure in these trials, with the person that it belongs to.
    pub fn values_with_people<'a>(
        &self,
        cases: impl Iterator<Item = Case<'a>>,
    ) -> impl Iterator<Item = (PersonId<'a>, f64)> {
        cases.flat_map(|case| {
            let values = self.values_of(case.trial).into_iter();
            values.map(move |value| (case.session.person(), value))
        })
    }

    /// Whether the measure says that a problem was passed or failed, as opposed to a count or a
    /// time.
    pub fn is_success(&self) -> bool {
        self.quantity == Quantity::Percentage
    }

    pub fn values_of(&self, trial: &TrialScore) -> Vec<f64> {
        match self.values {
            OfTrial(value) => Vec::from_iter(value(trial)),
            WithinTrial(values) => values(trial),
        }
    }
}
