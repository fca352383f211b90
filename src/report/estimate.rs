//! A mean across participants, with its interval.

use std::collections::BTreeMap;
use std::fmt;

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

#[derive(Clone, Debug, Default)]
pub struct Estimate {
    /// Each participant's own mean, so that one who did more trials weighs no more.
    pub points: Vec<f64>,
    pub mean: Option<f64>,
    /// The 95% confidence interval by Student's t. It takes two participants.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    pub fn across<'a>(values: impl Iterator<Item = (&'a str, f64)>) -> Estimate {
        let mut by_participant = BTreeMap::<&str, Vec<f64>>::new();
        values.for_each(|(participant, value)| by_participant.entry(participant).or_default().push(value));
        let points: Vec<f64> = by_participant.into_values().map(Statistics::mean).collect();
        let (count, mean) = (points.len() as f64, points.iter().mean());
        let interval = StudentsT::new(0.0, 1.0, count - 1.0).ok().map(|t| {
            let margin = t.inverse_cdf(0.975) * points.iter().std_dev() / count.sqrt();
            (mean - margin, mean + margin)
        });
        Estimate { mean: (!points.is_empty()).then_some(mean), interval, points }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&super::number(self.mean, 2))?;
        self.interval.map_or(Ok(()), |(low, high)| write!(f, " [{low:.2}, {high:.2}]"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn participants_weigh_the_same_and_the_interval_uses_t() {
        // Means 2, 4 and 9: SD √13, and t(2) = 4.303 from a table.
        let values = [("a", 1.0), ("a", 3.0), ("b", 4.0), ("c", 9.0)];
        assert_eq!(Estimate::across(values.into_iter()).to_string(), "5.00 [-3.96, 13.96]");
        assert_eq!(Estimate::across(values[..2].iter().copied()).to_string(), "2.00");
        assert_eq!(Estimate::across(std::iter::empty()).to_string(), "–");
    }
}
