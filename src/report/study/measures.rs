//! The measures that the report compares, and the trials that they are taken from.

use super::chart::Scale;
use super::estimate::Quantity::{Count, Percentage, Time};
use super::estimate::{Estimate, Quantity};
use crate::measure::TrialScore;
use crate::session::event::{Header, Origin, Reason};
use crate::time::Micros;

/// A number for each trial that has one.
pub struct Measure {
    pub scale: Scale,
    of: fn(&TrialScore) -> Option<f64>,
}

/// A scored trial, with whose it is and how many of that session's came before it in its block.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub session: &'a Header,
    pub order: usize,
    pub trial: &'a TrialScore,
}

/// A pilot and a participant are two people, whatever their IDs.
pub fn person(session: &Header) -> (Origin, &str) {
    (session.origin.cohort(), &session.participant_id)
}

const fn measure(
    title: &'static str,
    quantity: Quantity,
    of: fn(&TrialScore) -> Option<f64>,
) -> Measure {
    Measure {
        scale: Scale { title, quantity },
        of,
    }
}

pub const RESULTS: [Measure; 3] = [
    measure("Solved (%)", Percentage, |trial| {
        trial.solved().map(|solved| 100.0 * f64::from(solved))
    }),
    measure("Excess moves", Count, |trial| {
        trial.excess_moves().map(f64::from)
    }),
    measure("Free first move (s)", Time, |trial| {
        trial.free_first_move().map(Micros::as_s)
    }),
];
pub const LEARNING: [Measure; 2] = [
    measure("Optimal moves (%)", Percentage, |trial| {
        trial.optimal_move_share().map(|share| 100.0 * share)
    }),
    measure("Median latency (s)", Time, |trial| {
        trial.median_latency().map(Micros::as_s)
    }),
];
pub const VIOLATIONS: [Measure; 2] = [
    measure("Larger on smaller, per trial", Count, |trial| {
        Some(trial.count(Reason::LargerOnSmaller) as f64)
    }),
    measure("Covered disk, per trial", Count, |trial| {
        Some(trial.count(Reason::CoveredDisk) as f64)
    }),
];

impl Measure {
    pub fn estimate<'a>(&self, cases: impl IntoIterator<Item = Case<'a>>) -> Estimate {
        let values = cases
            .into_iter()
            .filter_map(|case| Some((person(case.session), (self.of)(case.trial)?)));
        Estimate::across(self.scale.quantity, values)
    }
}
