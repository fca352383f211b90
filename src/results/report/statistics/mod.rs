//! The report's statistics. This module works on plain numbers, and knows nothing about sessions or
//! HTML.

mod agreement;
mod consistency;
mod correlation;
mod estimate;

use std::fmt;

pub use agreement::intraclass;
pub use consistency::ItemScores;
pub use estimate::{Estimate, Quantity, participant_means};
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

/// The fewest participants for whom a correlation or a reliability is given. With fewer, its
/// interval would cover nearly every possible value.
pub const MIN_FOR_COEFFICIENT: usize = 5;

/// A variance no larger than this is only rounding error: the values are all equal.
const NO_VARIANCE: f64 = 1e-12;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// A correlation or a reliability, with its interval and the number of participants that it is
/// computed from.
#[derive(Clone, Copy, Debug)]
pub struct Coefficient {
    pub value: f64,
    pub interval: Interval,
    pub participants: usize,
}

/// Why a correlation or a reliability cannot be computed from the data. The report shows this in
/// place of the number.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CoefficientError {
    #[error("{MIN_FOR_COEFFICIENT} participants are needed, and the data have {0}")]
    FewParticipants(usize),
    #[error("at least two problems are needed")]
    OneProblem,
    #[error("the scores vary too little between participants")]
    NoVariance,
    #[error("only {complete} of {all} participants have a value for every problem")]
    Incomplete { complete: usize, all: usize },
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{:.2}, {:.2}]", shown(self.low), shown(self.high))
    }
}

impl fmt::Display for Coefficient {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:.2} {}, n = {}",
            shown(self.value),
            self.interval,
            self.participants
        )
    }
}

/// Turns a value that rounds to zero into zero, so that it is never written as -0.00.
fn shown(value: f64) -> f64 {
    if value.abs() < 0.005 { 0.0 } else { value }
}

fn check_participants(count: usize) -> Result<(), CoefficientError> {
    if count < MIN_FOR_COEFFICIENT {
        return Err(CoefficientError::FewParticipants(count));
    }
    Ok(())
}

/// Returns the 97.5% quantile of the F distribution, or `None` unless both degrees of freedom are
/// positive.
fn critical_f(numerator_freedom: f64, denominator_freedom: f64) -> Option<f64> {
    let distribution = FisherSnedecor::new(numerator_freedom, denominator_freedom).ok()?;
    Some(distribution.inverse_cdf(0.975))
}
