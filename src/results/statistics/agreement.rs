//! Test-retest reliability: intraclass correlations between two visits, as McGraw and Wong (1996)
//! define them.

use statrs::statistics::Statistics;

use super::{Coefficient, CoefficientError, Interval, NO_VARIANCE, check_participants, critical_f};

/// The two intraclass correlations that a two-way model gives for the score of a single visit.
#[derive(Clone, Copy)]
pub struct Intraclass {
    /// ICC(A,1), which counts a change that all participants share as error.
    pub agreement: Coefficient,
    /// ICC(C,1), which ignores a change that all participants share.
    pub consistency: Coefficient,
}

/// The number of participants, and the mean squares of a two-way analysis of variance of
/// participants by visits.
struct Anova {
    participants: f64,
    of_participants: f64,
    of_visits: f64,
    of_error: f64,
}

/// Computes the intraclass correlations from each participant's scores at the two visits.
pub fn intraclass(pairs: &[(f64, f64)]) -> Result<Intraclass, CoefficientError> {
    check_participants(pairs.len())?;
    let participants = pairs.len() as f64;
    // With only two visits, the mean squares follow from the sum and the difference of each
    // participant's scores.
    let sums = pairs.iter().map(|(first, second)| first + second);
    let gains = || pairs.iter().map(|(first, second)| second - first);
    let anova = Anova {
        participants,
        of_participants: sums.variance() / 2.0,
        of_visits: participants * gains().mean().powi(2) / 2.0,
        of_error: gains().variance() / 2.0,
    };
    if anova.of_participants <= NO_VARIANCE {
        return Err(CoefficientError::NoVariance);
    }
    let coefficient = |value, interval: Option<Interval>| Coefficient {
        value,
        // If every participant has the same score at both visits, there is no error variance, and
        // the interval shrinks to the value itself.
        interval: interval.unwrap_or(Interval {
            low: value,
            high: value,
        }),
        participants: pairs.len(),
    };
    Ok(Intraclass {
        agreement: coefficient(anova.agreement(1.0), anova.agreement_interval()),
        consistency: coefficient(anova.consistency(1.0), anova.consistency_interval()),
    })
}

impl Anova {
    /// Returns ICC(C,1), with the participants' mean square multiplied by `scale`. A scale of 1
    /// gives the estimate, and a critical F or its inverse gives an end of the interval.
    fn consistency(&self, scale: f64) -> f64 {
        let of_participants = scale * self.of_participants;
        (of_participants - self.of_error) / (of_participants + self.of_error)
    }

    fn agreement(&self, scale: f64) -> f64 {
        let of_participants = scale * self.of_participants;
        let of_gain = 2.0 * (self.of_visits - self.of_error) / self.participants;
        (of_participants - self.of_error) / (of_participants + self.of_error + of_gain)
    }

    fn consistency_interval(&self) -> Option<Interval> {
        let freedom = self.participants - 1.0;
        let critical = critical_f(freedom, freedom)?;
        Some(Interval {
            low: self.consistency(1.0 / critical),
            high: self.consistency(critical),
        })
    }

    /// Returns the interval of ICC(A,1), with Satterthwaite's approximation for the error's degrees
    /// of freedom.
    fn agreement_interval(&self) -> Option<Interval> {
        let freedom = self.participants - 1.0;
        let value = self.agreement(1.0);
        let from_visits = 2.0 * value * self.of_visits;
        let from_error = (self.participants * (1.0 + value) - 2.0 * value) * self.of_error;
        let error_freedom = (from_visits + from_error).powi(2)
            / (from_visits.powi(2) + from_error.powi(2) / freedom);
        // For a negative ICC the degrees of freedom fall towards 0, where F has no finite quantile,
        // so they are kept at 1 or more.
        let error_freedom = error_freedom.is_finite().then(|| error_freedom.max(1.0))?;
        Some(Interval {
            low: self.agreement(1.0 / critical_f(freedom, error_freedom)?),
            high: self.agreement(critical_f(error_freedom, freedom)?),
        })
    }
}
