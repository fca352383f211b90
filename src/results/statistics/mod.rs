//! The statistics of the results. This module works on plain numbers, and knows nothing about
//! sessions or HTML.

mod agreement;
mod consistency;
mod correlation;
mod difference;
mod estimate;
mod mean;

use std::fmt;

pub use agreement::intraclass;
pub use consistency::{ItemScores, log_of_time};
pub use difference::{Difference, Inference};
pub use estimate::{Estimate, Quantity};
pub use mean::{Mean, Trim, median};
use statrs::distribution::{ContinuousCDF, FisherSnedecor, StudentsT};

/// The fewest participants for whom a correlation or a reliability is given. With fewer, its
/// interval would cover nearly every possible value.
pub const MIN_FOR_COEFFICIENT: usize = 5;

/// The fewest participants for whom the interval of a mean or a difference is given. With two, the
/// critical t is 12.7, and the interval of a time could run from milliseconds to days.
pub const MIN_FOR_INTERVAL: usize = 3;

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

/// Why a correlation or a reliability cannot be computed from the data. Each message is a clause
/// that can follow the word "where".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CoefficientError {
    #[error("there are fewer than {MIN_FOR_COEFFICIENT} participants")]
    FewParticipants,
    #[error("there is only one problem")]
    OneProblem,
    #[error("the scores vary too little between participants")]
    NoVariance,
    #[error("fewer than half of the participants have a value for every problem")]
    Incomplete,
    #[error(
        "a stopping rule or a block's time limit gave some participants fewer problems than \
         others, which would inflate the figure"
    )]
    EndedEarly,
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
pub fn shown(value: f64) -> f64 {
    if value.abs() < 0.005 { 0.0 } else { value }
}

fn check_participants(count: usize) -> Result<(), CoefficientError> {
    if count < MIN_FOR_COEFFICIENT {
        return Err(CoefficientError::FewParticipants);
    }
    Ok(())
}

/// Returns the 97.5% quantile of the F distribution, or `None` unless both degrees of freedom are
/// positive.
fn critical_f(numerator_freedom: f64, denominator_freedom: f64) -> Option<f64> {
    let distribution = FisherSnedecor::new(numerator_freedom, denominator_freedom).ok()?;
    Some(distribution.inverse_cdf(0.975))
}

/// Returns the 97.5% quantile of Student's t distribution. The degrees of freedom must be positive.
fn critical_t(freedom: f64) -> f64 {
    let distribution = StudentsT::new(0.0, 1.0, freedom).expect("the freedom is positive");
    distribution.inverse_cdf(0.975)
}
