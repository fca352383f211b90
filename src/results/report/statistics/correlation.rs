//! Pearson's correlation.

use statrs::statistics::Statistics;

use super::{Coefficient, Interval, NO_VARIANCE, Unsupported, check_participants};

/// The normal distribution's quantile at 97.5%.
const CRITICAL_Z: f64 = 1.959_963_984_540_054;

/// Takes a pair from each participant.
pub fn correlation(pairs: &[(f64, f64)]) -> Result<Coefficient, Unsupported> {
    check_participants(pairs.len())?;
    let value = pearson(pairs).ok_or(Unsupported::NoVariance)?;
    Ok(with_fishers_interval(value, pairs.len()))
}

/// `None` if either side is the same throughout.
pub fn pearson(pairs: &[(f64, f64)]) -> Option<f64> {
    let (firsts, seconds): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
    let variances = [&firsts, &seconds].map(Statistics::variance);
    let both_vary = variances.iter().all(|&variance| variance > NO_VARIANCE);
    let value = firsts.covariance(seconds) / variances.iter().product::<f64>().sqrt();
    // Rounding can take it a hair past 1.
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
