//! Pearson's correlation.

use statrs::statistics::Statistics;

use super::{Coefficient, CoefficientError, Interval, NO_VARIANCE, check_participants};

/// The 97.5% quantile of the standard normal distribution.
const CRITICAL_Z: f64 = 1.959_963_984_540_054;

/// Returns Pearson's correlation with its interval, from one pair of values for each participant.
pub fn correlation(pairs: &[(f64, f64)]) -> Result<Coefficient, CoefficientError> {
    check_participants(pairs.len())?;
    let value = pearson(pairs).ok_or(CoefficientError::NoVariance)?;
    Ok(with_fishers_interval(value, pairs.len()))
}

/// Returns Pearson's r, or `None` if either variable is constant.
pub fn pearson(pairs: &[(f64, f64)]) -> Option<f64> {
    let (firsts, seconds): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let variances = [&firsts, &seconds].map(Statistics::variance);
    let both_vary = variances.iter().all(|&variance| variance > NO_VARIANCE);
    let value = firsts.covariance(seconds) / variances.iter().product::<f64>().sqrt();
    // Rounding can take the value slightly past 1 or -1.
    both_vary.then(|| value.clamp(-1.0, 1.0))
}

pub fn with_fishers_interval(value: f64, participants: usize) -> Coefficient {
    let margin = CRITICAL_Z / (participants as f64 - 3.0).sqrt();
    Coefficient {
        value,
        interval: Interval {
            low: (value.atanh() - margin).tanh(),
            high: (value.atanh() + margin).tanh(),
        },
        participants,
    }
}
