//! The measures that the report compares.

use super::comparison::{Case, Person};
use crate::measure::TrialScore;
use crate::report::chart::Scale;
use crate::report::estimate::{Estimate, Quantity};
use crate::session::event::Reason;
use crate::time::Micros;

/// A number for each trial that has one.
pub struct Measure {
    pub title: &'static str,
    quantity: Quantity,
    value: fn(&TrialScore) -> Option<f64>,
}

pub const RESULTS: [Measure; 3] = [
    Measure {
        title: "Solved (%)",
        quantity: Quantity::Percentage,
        value: |trial| trial.solved().map(|solved| 100.0 * f64::from(solved)),
    },
    Measure {
        title: "Excess moves",
        quantity: Quantity::Count,
        value: |trial| trial.excess_moves().map(f64::from),
    },
    Measure {
        title: "Free first move (s)",
        quantity: Quantity::Time,
        value: |trial| trial.free_first_move().map(Micros::as_s),
    },
];

pub const LEARNING: [Measure; 2] = [
    Measure {
        title: "Optimal moves (%)",
        quantity: Quantity::Percentage,
        value: |trial| trial.optimal_move_share().map(|share| 100.0 * share),
    },
    Measure {
        title: "Median latency (s)",
        quantity: Quantity::Time,
        value: |trial| trial.median_latency().map(Micros::as_s),
    },
];

pub const VIOLATIONS: [Measure; 2] = [
    Measure {
        title: "Larger on smaller, per trial",
        quantity: Quantity::Count,
        value: |trial| Some(trial.count(Reason::LargerOnSmaller) as f64),
    },
    Measure {
        title: "Covered disk, per trial",
        quantity: Quantity::Count,
        value: |trial| Some(trial.count(Reason::CoveredDisk) as f64),
    },
];

impl Measure {
    pub fn scale(&self) -> Scale {
        Scale {
            title: self.title,
            quantity: self.quantity,
        }
    }

    pub fn estimate<'a>(&self, cases: impl Iterator<Item = Case<'a>>) -> Estimate {
        let values = cases.filter_map(|case| {
            let value = (self.value)(case.trial)?;
            Some((Person::of(case.session), value))
        });
        Estimate::across(self.quantity, values)
    }
}
