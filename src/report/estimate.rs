//! A mean across participants, with an interval that stays within what the measure can be.

use std::collections::BTreeMap;
use std::fmt;

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

/// What kind of number a measure is, which decides the method of its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Percentage,
    Count,
    Time,
}

/// One measure of one set of trials.
#[derive(Clone, Debug, Default)]
pub struct Estimate {
    /// Each participant's own mean, so that one who did more trials weighs no more.
    pub points: Vec<f64>,
    pub mean: Option<f64>,
    /// The 95% confidence interval. It takes three participants, who for a count or a time must differ.
    pub interval: Option<(f64, f64)>,
}

/// The participants' means, as far as an interval needs them.
struct Sample {
    size: f64,
    mean: f64,
    /// The standard error of the mean. It is `None` if everyone has the same.
    error: Option<f64>,
    /// Student's t at 97.5%.
    t: f64,
}

impl Estimate {
    pub fn across<Person: Ord>(
        quantity: Quantity,
        values: impl Iterator<Item = (Person, f64)>,
    ) -> Estimate {
        let mut by_person = BTreeMap::<Person, Vec<f64>>::new();
        for (person, value) in values {
            by_person.entry(person).or_default().push(value);
        }
        let points: Vec<f64> = by_person.into_values().map(Statistics::mean).collect();
        let interval = Sample::of(&points).and_then(|sample| match quantity {
            Quantity::Percentage => Some(sample.wilson()),
            Quantity::Count => sample.quasi_poisson(),
            Quantity::Time => sample.on_log_scale(),
        });
        let mean = (!points.is_empty()).then(|| points.iter().mean());
        Estimate {
            points,
            mean,
            interval,
        }
    }
}

impl Sample {
    fn of(points: &[f64]) -> Option<Sample> {
        // Two give a t of 12.7, and with it a time from milliseconds to days.
        let size = Some(points.len() as f64).filter(|&size| size >= 3.0)?;
        let t = StudentsT::new(0.0, 1.0, size - 1.0)
            .ok()?
            .inverse_cdf(0.975);
        // Less than this is the rounding of equal means.
        let error = Some(points.std_dev() / size.sqrt()).filter(|&error| error > 1e-9);
        Some(Sample {
            size,
            mean: points.mean(),
            error,
            t,
        })
    }

    /// Wilson's score interval. A participant's trials are not independent, so it counts the independent trials
    /// that would give the same standard error. With no spread to go by, each participant is one.
    fn wilson(&self) -> (f64, f64) {
        let share = self.mean / 100.0;
        let variance = share * (1.0 - share);
        let trials = self
            .error
            .map_or(self.size, |error| variance / (error / 100.0).powi(2));
        let weight = self.t.powi(2) / trials;
        let centre = (share + weight / 2.0) / (1.0 + weight);
        let margin = (weight * variance + weight.powi(2) / 4.0).sqrt() / (1.0 + weight);
        // At 0% and 100% the ends are exact but for rounding.
        (
            100.0 * (centre - margin).max(0.0),
            100.0 * (centre + margin).min(1.0),
        )
    }

    /// The score interval for a mean whose variance grows in step with it.
    fn quasi_poisson(&self) -> Option<(f64, f64)> {
        let spread = (self.t * self.error?).powi(2) / self.mean;
        let centre = self.mean + spread / 2.0;
        let margin = (self.mean * spread + spread.powi(2) / 4.0).sqrt();
        Some((centre - margin, centre + margin))
    }

    /// Student's interval for the logarithm of the mean, by the delta method.
    fn on_log_scale(&self) -> Option<(f64, f64)> {
        let factor = (self.t * self.error? / self.mean).exp();
        Some((self.mean / factor, self.mean * factor))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&super::number(self.mean, 2))?;
        self.interval
            .map_or(Ok(()), |(low, high)| write!(f, " [{low:.2}, {high:.2}]"))
    }
}

#[cfg(test)]
mod tests {
    use super::Quantity::{Count, Percentage, Time};
    use super::*;
    use crate::random::Random;

    fn of_people(quantity: Quantity, means: &[f64]) -> Estimate {
        Estimate::across(quantity, means.iter().copied().enumerate())
    }

    /// The expected ends are the roots of each method's equation, found numerically in R.
    #[test]
    fn participants_weigh_the_same_and_each_interval_follows_its_method() {
        let values = [("a", 1.0), ("a", 3.0), ("b", 4.0), ("c", 9.0)];
        assert_eq!(
            Estimate::across(Count, values.into_iter()).to_string(),
            "5.00 [1.00, 25.05]"
        );
        assert_eq!(
            Estimate::across(Time, values.into_iter()).to_string(),
            "5.00 [0.83, 29.99]"
        );
        assert_eq!(
            of_people(Percentage, &[100.0, 100.0, 100.0, 75.0]).to_string(),
            "93.75 [52.73, 99.51]"
        );
        assert_eq!(
            of_people(Percentage, &[100.0; 10]).to_string(),
            "100.00 [66.15, 100.00]"
        );
    }

    #[test]
    fn no_interval_claims_more_than_the_data_can_tell() {
        assert_eq!(of_people(Count, &[0.0; 5]).to_string(), "0.00");
        assert_eq!(of_people(Time, &[1.0, 3.0]).to_string(), "2.00");
        assert_eq!(of_people(Percentage, &[]).to_string(), "–");
    }

    /// Studies of 12 people who differ, with 6 trials each.
    #[test]
    fn the_intervals_hold_the_true_mean_about_95_times_in_100_and_nothing_impossible() {
        type Draw = fn(f64, &mut Random) -> f64;
        let measures: [(Quantity, f64, Draw); 3] = [
            (Percentage, 85.0, |skill, random| {
                100.0 * f64::from(random.fraction() < 0.7 + 0.3 * skill)
            }),
            (Count, 0.5, |skill, random| {
                (0..10)
                    .map(|_| f64::from(random.fraction() < 0.1 * skill))
                    .sum()
            }),
            (Time, 3.0, |skill, random| {
                -(1.0 + 4.0 * skill) * (1.0 - random.fraction()).ln()
            }),
        ];
        let random = &mut Random::new(1, &[]);
        for (quantity, truth, draw) in measures {
            let mut hits = 0;
            for _ in 0..1000 {
                let skills: Vec<f64> = (0..12).map(|_| random.fraction()).collect();
                let trials = (0..72).map(|trial| (trial / 6, draw(skills[trial / 6], random)));
                let (low, high) = Estimate::across(quantity, trials).interval.unwrap();
                assert!(low >= 0.0 && (high <= 100.0 || quantity != Percentage));
                hits += usize::from((low..=high).contains(&truth));
            }
            assert!((930..=980).contains(&hits), "{quantity:?}: {hits}");
        }
    }
}
