//! The report's arithmetic. It knows numbers, and nothing of sessions or pages.

mod agreement;
mod consistency;
mod correlation;
mod estimate;

use std::fmt;

pub use agreement::intraclass;
pub use consistency::ItemScores;
pub use estimate::{Estimate, Quantity, own_means};
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

/// With fewer, a coefficient's interval takes in nearly all that it can be.
pub const MIN_FOR_COEFFICIENT: usize = 5;

/// A variance up to this is only the rounding of equal values.
const NO_VARIANCE: f64 = 1e-12;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// A correlation or a reliability.
#[derive(Clone, Copy, Debug)]
pub struct Coefficient {
    pub value: f64,
    pub interval: Interval,
    pub participants: usize,
}

/// Why the data give no coefficient.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unsupported {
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

/// So that nothing is written as -0.00.
fn shown(value: f64) -> f64 {
    if value.abs() < 0.005 { 0.0 } else { value }
}

fn check_participants(count: usize) -> Result<(), Unsupported> {
    if count < MIN_FOR_COEFFICIENT {
        return Err(Unsupported::FewParticipants(count));
    }
    Ok(())
}

/// The F that is exceeded with a chance of 2.5%. `None` unless both freedoms are positive.
fn critical_f(numerator_freedom: f64, denominator_freedom: f64) -> Option<f64> {
    let distribution = FisherSnedecor::new(numerator_freedom, denominator_freedom).ok()?;
    Some(distribution.inverse_cdf(0.975))
}
