//! A mean across participants, with a confidence interval that stays within the values that the
//! measure can take.

use std::fmt;

use super::{Interval, Mean, Trim, critical_t, shown};

/// What kind of number a measure is, which decides the method of its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Percentage,
    Count,
    Time,
    /// A number that can be negative, such as points.
    Signed,
}

/// The mean of one measure over a set of trials, with its confidence interval.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// Each participant's own score. The mean is the mean of these, so a participant with more
    /// trials has no more weight.
    pub points: Vec<f64>,
    pub mean: Option<f64>,
    pub is_trimmed: bool,
    /// The 95% confidence interval. It is `None` for fewer than three participants. It is also
    /// `None` if all participants have the same score, unless the measure is a percentage.
    pub interval: Option<Interval>,
}

/// The statistics of the participants' scores from which an interval is computed.
struct Basis {
    size: f64,
    mean: f64,
    /// The standard error of the mean, or `None` if all participants have the same score.
    error: Option<f64>,
    /// The 97.5% quantile of Student's t distribution.
    critical_t: f64,
}

impl Estimate {
    /// Estimates the mean across participants, from one score for each.
    pub fn of(quantity: Quantity, points: Vec<f64>, trim: Trim) -> Estimate {
        let mean = Mean::of(&points, trim);
        let interval = mean.and_then(Basis::of).and_then(|basis| match quantity {
            Quantity::Percentage => Some(basis.wilson()),
            Quantity::Count => basis.quasi_poisson(),
            Quantity::Time => basis.on_log_scale(),
            Quantity::Signed => basis.student(),
        });
        Estimate {
            points,
            mean: mean.map(|mean| mean.value),
            is_trimmed: mean.is_some_and(|mean| mean.is_trimmed()),
            interval,
        }
    }
}

impl Basis {
    fn of(mean: Mean) -> Option<Basis> {
        mean.has_enough_participants().then(|| Basis {
            size: mean.participants as f64,
            mean: mean.value,
            error: mean.varies().then(|| mean.squared_error().sqrt()),
            critical_t: critical_t(mean.freedom()),
        })
    }

    /// Returns Wilson's score interval. A participant's trials are not independent, so the sample
    /// size is the number of independent trials that would give the same standard error. If all
    /// participants have the same score, it is the number of participants.
    fn wilson(&self) -> Interval {
        let share = self.mean / 100.0;
        let variance = share * (1.0 - share);
        let independent_trials = match self.error {
            Some(error) => variance / (error / 100.0).powi(2),
            None => self.size,
        };
        let weight = self.critical_t.powi(2) / independent_trials;
        let centre = (share + weight / 2.0) / (1.0 + weight);
        let margin = (weight * variance + weight.powi(2) / 4.0).sqrt() / (1.0 + weight);
        // At 0% and 100%, rounding could take an end of the interval slightly out of range.
        Interval {
            low: 100.0 * (centre - margin).max(0.0),
            high: 100.0 * (centre + margin).min(1.0),
        }
    }

    /// Returns the score interval for a count, whose variance is taken to be proportional to its
    /// mean.
    fn quasi_poisson(&self) -> Option<Interval> {
        let spread = (self.critical_t * self.error?).powi(2) / self.mean;
        let centre = self.mean + spread / 2.0;
        let margin = (self.mean * spread + spread.powi(2) / 4.0).sqrt();
        Some(Interval {
            low: centre - margin,
            high: centre + margin,
        })
    }

    fn student(&self) -> Option<Interval> {
        let margin = self.critical_t * self.error?;
        Some(Interval {
            low: self.mean - margin,
            high: self.mean + margin,
        })
    }

    /// Returns Student's interval for the logarithm of the mean, by the delta method, transformed
    /// back to the original scale.
    fn on_log_scale(&self) -> Option<Interval> {
        let factor = (self.critical_t * self.error? / self.mean).exp();
        Some(Interval {
            low: self.mean / factor,
            high: self.mean * factor,
        })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.mean {
            Some(mean) => write!(f, "{:.2}", shown(mean))?,
            None => f.write_str("–")?,
        }
        if let Some(interval) = self.interval {
            write!(f, " {interval}")?;
        }
        if self.is_trimmed {
            f.write_str(" †")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Quantity::{Count, Percentage, Signed, Time};
    use super::*;
    use crate::base::random::Random;

    fn of_people(quantity: Quantity, means: &[f64]) -> Estimate {
        Estimate::of(quantity, means.to_vec(), Trim::Nothing)
    }

    /// The expected ends of each interval are the roots of its method's equation, found numerically
    /// in R.
    #[test]
    fn each_interval_follows_its_method() {
        assert_eq!(
            of_people(Count, &[2.0, 4.0, 9.0]).to_string(),
            "5.00 [1.00, 25.05]"
        );
        assert_eq!(
            of_people(Time, &[2.0, 4.0, 9.0]).to_string(),
            "5.00 [0.83, 29.99]"
        );
        assert_eq!(
            of_people(Signed, &[-4.0, -2.0, 3.0]).to_string(),
            "-1.00 [-9.96, 7.96]"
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

    /// A function that draws one trial's value for a person whose skill or speed is a level between
    /// 0 and 1.
    type Draw = fn(f64, &mut Random) -> f64;

    fn draw_success(level: f64, random: &mut Random) -> f64 {
        let is_solved = random.fraction() < 0.7 + 0.3 * level;
        100.0 * f64::from(is_solved)
    }

    fn draw_errors(level: f64, random: &mut Random) -> f64 {
        let errors = (0..10).filter(|_| random.fraction() < 0.1 * level);
        errors.count() as f64
    }

    fn draw_exponential_time(level: f64, random: &mut Random) -> f64 {
        let mean = 1.0 + 4.0 * level;
        -mean * (1.0 - random.fraction()).ln()
    }

    /// Simulates 12 people of different levels with 6 trials each, and returns the interval of
    /// their mean.
    fn simulated_interval(quantity: Quantity, draw: Draw, random: &mut Random) -> Interval {
        let levels: Vec<f64> = (0..12).map(|_| random.fraction()).collect();
        let own_mean = |&level: &f64| (0..6).map(|_| draw(level, random)).sum::<f64>() / 6.0;
        let means = Vec::from_iter(levels.iter().map(own_mean));
        of_people(quantity, &means).interval.unwrap()
    }

    #[test]
    fn the_intervals_hold_the_true_mean_about_95_times_in_100_and_nothing_impossible() {
        let measures: [(Quantity, f64, Draw); 3] = [
            (Percentage, 85.0, draw_success),
            (Count, 0.5, draw_errors),
            (Time, 3.0, draw_exponential_time),
        ];
        let mut random = Random::new(1, &[]);
        for (quantity, true_mean, draw) in measures {
            let mut hits = 0;
            for _ in 0..1000 {
                let Interval { low, high } = simulated_interval(quantity, draw, &mut random);
                assert!(low >= 0.0);
                assert!(high <= 100.0 || quantity != Percentage);
                if (low..=high).contains(&true_mean) {
                    hits += 1;
                }
            }
            assert!((930..=980).contains(&hits), "{quantity:?}: {hits}");
        }
    }
}
