//! How well two visits agree: intraclass correlations, as McGraw and Wong (1996) define them.

use statrs::statistics::Statistics;

use super::{Coefficient, Interval, NO_VARIANCE, Unsupported, check_participants, critical_f};

/// The two that a two-way model gives for one visit's score.
#[derive(Clone, Copy)]
pub struct Intraclass {
    /// ICC(A,1), to which a gain that everybody shares is error.
    pub agreement: Coefficient,
    /// ICC(C,1), to which it is not.
    pub consistency: Coefficient,
}

/// The mean squares of participants by visits.
struct Anova {
    participants: f64,
    of_participants: f64,
    of_visits: f64,
    of_error: f64,
}

/// Takes each participant's two scores.
pub fn intraclass(pairs: &[(f64, f64)]) -> Result<Intraclass, Unsupported> {
    check_participants(pairs.len())?;
    let participants = pairs.len() as f64;
    // With two visits, all follows from the sums and the differences.
    let sums = pairs.iter().map(|(first, second)| first + second);
    let gains = || pairs.iter().map(|(first, second)| second - first);
    let anova = Anova {
        participants,
        of_participants: sums.variance() / 2.0,
        of_visits: participants * gains().mean().powi(2) / 2.0,
        of_error: gains().variance() / 2.0,
    };
    if anova.of_participants <= NO_VARIANCE {
        return Err(Unsupported::NoVariance);
    }
    let coefficient = |value, interval: Option<Interval>| Coefficient {
        value,
        // Where both visits are the same for everybody, there is no error to go by.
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
    /// An interval's ends are the same formula, with the participants' mean square scaled by an F.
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

    /// The error's degrees of freedom are Satterthwaite's.
    fn agreement_interval(&self) -> Option<Interval> {
        let freedom = self.participants - 1.0;
        let value = self.agreement(1.0);
        let from_visits = 2.0 * value * self.of_visits;
        let from_error = (self.participants * (1.0 + value) - 2.0 * value) * self.of_error;
        let error_freedom = (from_visits + from_error).powi(2)
            / (from_visits.powi(2) + from_error.powi(2) / freedom);
        // It falls towards 0 for a negative value, and F then has no finite quantile.
        let error_freedom = error_freedom.is_finite().then(|| error_freedom.max(1.0))?;
        Some(Interval {
            low: self.agreement(1.0 / critical_f(freedom, error_freedom)?),
            high: self.agreement(critical_f(error_freedom, freedom)?),
        })
    }
}
