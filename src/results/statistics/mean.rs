//! A mean across participants with its standard error, either plain or trimmed.

use statrs::statistics::Statistics;

use super::{MIN_FOR_INTERVAL, NO_VARIANCE};

/// A trimmed mean leaves out one in this many participants at each end.
const ONE_TRIMMED_IN: usize = 5;
/// The standard deviation that is left of a standard normal distribution when a fifth is winsorised
/// at each end.
const WINSORISED_DEVIATION: f64 = 0.642;

/// Whether a mean leaves out the lowest and the highest fifth of the participants. Of two to four
/// participants, one is left out at each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trim {
    Nothing,
    Fifths,
}

/// The mean of one value for each participant. With nothing trimmed, Yuen's formulas for a trimmed
/// mean, which are used here, are the usual ones.
#[derive(Clone, Copy, Debug)]
pub struct Mean {
    pub value: f64,
    pub participants: usize,
    /// How many participants are left out at each end.
    trimmed: usize,
    /// The variance of the values, after each trimmed one is replaced by the nearest that is kept.
    winsorised_variance: f64,
}

impl Mean {
    /// Returns `None` if no value is left after trimming.
    pub fn of(values: &[f64], trim: Trim) -> Option<Mean> {
        let (mean, _) = Mean::with_winsorised(values, trim)?;
        Some(mean)
    }

    /// Returns the means of the first and of the second values of some pairs, and then the change
    /// from the one to the other. Each pair is one participant's.
    pub fn of_pairs(pairs: &[(f64, f64)], trim: Trim) -> Option<[Mean; 3]> {
        let (firsts, seconds): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
        let (first, firsts) = Mean::with_winsorised(&firsts, trim)?;
        let (second, seconds) = Mean::with_winsorised(&seconds, trim)?;
        let changes = seconds
            .iter()
            .zip(firsts)
            .map(|(second, first)| second - first);
        let change = Mean {
            value: second.value - first.value,
            winsorised_variance: changes.variance(),
            ..first
        };
        Some([first, second, change])
    }

    fn with_winsorised(values: &[f64], trim: Trim) -> Option<(Mean, Vec<f64>)> {
        let trimmed = match trim {
            Trim::Nothing => 0,
            Trim::Fifths if values.len() < 2 => 0,
            Trim::Fifths => (values.len() / ONE_TRIMMED_IN).max(1),
        };
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        let kept = &sorted[trimmed..values.len() - trimmed];
        let lowest = *kept.first()?;
        let highest = *kept.last()?;
        let winsorised = Vec::from_iter(values.iter().map(|value| value.clamp(lowest, highest)));
        let mean = Mean {
            value: kept.mean(),
            participants: values.len(),
            trimmed,
            winsorised_variance: winsorised.iter().variance(),
        };
        Some((mean, winsorised))
    }

    pub fn is_trimmed(&self) -> bool {
        self.trimmed > 0
    }

    pub fn has_enough_participants(&self) -> bool {
        self.kept() >= MIN_FOR_INTERVAL
    }

    fn kept(&self) -> usize {
        self.participants - 2 * self.trimmed
    }

    pub(super) fn varies(&self) -> bool {
        self.winsorised_variance > NO_VARIANCE
    }

    pub(super) fn freedom(&self) -> f64 {
        self.kept() as f64 - 1.0
    }

    /// The square of the standard error.
    pub(super) fn squared_error(&self) -> f64 {
        let squares = (self.participants as f64 - 1.0) * self.winsorised_variance;
        squares / (self.freedom() * (self.freedom() + 1.0))
    }

    /// The variance between participants. After trimming it is scaled to equal the usual variance
    /// of normal values, as Algina, Keselman and Penfield (2005) propose.
    pub(super) fn variance(&self) -> f64 {
        if self.is_trimmed() {
            self.winsorised_variance / WINSORISED_DEVIATION.powi(2)
        } else {
            self.winsorised_variance
        }
    }
}

/// Returns the median, and changes the order of the values. There must be at least one.
pub fn median(values: &mut [f64]) -> f64 {
    let is_even = values.len().is_multiple_of(2);
    let (lower, &mut middle, _) = values.select_nth_unstable_by(values.len() / 2, f64::total_cmp);
    match lower.iter().copied().reduce(f64::max) {
        Some(next_lower) if is_even => middle.midpoint(next_lower),
        _ => middle,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_long_pause_moves_no_trimmed_mean_of_a_small_group() {
        let with_slowest = |others: &[f64], slowest: f64| {
            let mean = Mean::of(&[others, &[slowest]].concat(), Trim::Fifths)?;
            Some((mean.value, mean.has_enough_participants()))
        };
        for slowest in [9.0, 500.0] {
            assert_eq!(with_slowest(&[1.0], slowest), None);
            assert_eq!(with_slowest(&[1.0, 2.0], slowest), Some((2.0, false)));
            assert_eq!(with_slowest(&[1.0, 2.0, 4.0], slowest), Some((3.0, false)));
            let four = [1.0, 2.0, 3.0, 4.0];
            assert_eq!(with_slowest(&four, slowest), Some((3.0, true)));
        }
    }
}
