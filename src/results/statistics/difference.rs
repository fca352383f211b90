//! The difference between two means, with its confidence interval and its effect size.

use statrs::function::gamma::ln_gamma;

use super::{Interval, Mean, Trim, critical_t, shown};

/// How much the second of two means exceeds the first.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub first: Mean,
    pub second: Mean,
    /// Whether both means are of the same participants.
    pub is_paired: bool,
    /// `None` if there are too few participants, or if they do not vary.
    pub inference: Option<Inference>,
}

/// What a difference says beyond the participants who were run.
#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub interval: Interval,
    /// Hedges' g between groups, and Cohen's dz within the same participants.
    pub effect_size: f64,
}

impl Difference {
    /// Compares the means of different participants, with Welch's interval.
    pub fn between(first: Mean, second: Mean) -> Difference {
        let mut difference = Difference {
            first,
            second,
            is_paired: false,
            inference: None,
        };
        if difference.has_enough_participants() && (first.varies() || second.varies()) {
            let sum = |term: fn(&Mean) -> f64| term(&first) + term(&second);
            let squared_error = sum(Mean::squared_error);
            let freedom =
                squared_error.powi(2) / sum(|mean| mean.squared_error().powi(2) / mean.freedom());
            let pooled_freedom = sum(|mean| mean.participants as f64 - 1.0);
            let squares = sum(|mean| (mean.participants as f64 - 1.0) * mean.variance());
            let cohens_d = difference.value() / (squares / pooled_freedom).sqrt();
            difference.inference = Some(Inference {
                interval: around(difference.value(), squared_error, freedom),
                effect_size: cohens_d * hedges_correction(pooled_freedom),
            });
        }
        difference
    }

    /// Compares two values of each participant, with the paired t interval. Returns `None` if there
    /// are no pairs.
    pub fn within(pairs: &[(f64, f64)], trim: Trim) -> Option<Difference> {
        let [first, second, change] = Mean::of_pairs(pairs, trim)?;
        let inference = (change.has_enough_participants() && change.varies()).then(|| Inference {
            interval: around(change.value, change.squared_error(), change.freedom()),
            effect_size: change.value / change.variance().sqrt(),
        });
        Some(Difference {
            first,
            second,
            is_paired: true,
            inference,
        })
    }

    pub fn value(&self) -> f64 {
        self.second.value - self.first.value
    }

    pub fn has_enough_participants(&self) -> bool {
        self.first.has_enough_participants() && self.second.has_enough_participants()
    }

    pub fn is_trimmed(&self) -> bool {
        self.first.is_trimmed() || self.second.is_trimmed()
    }

    /// Whether the interval excludes zero. A difference that every one of enough participants shows
    /// exactly has no interval, and is clear too.
    pub fn is_clear(&self) -> bool {
        self.clarity() > 1.0
    }

    /// The size of the difference, as a multiple of half its interval. It is negative if there are too
    /// few participants to tell.
    pub fn clarity(&self) -> f64 {
        match self.inference {
            Some(Inference { interval, .. }) => {
                2.0 * self.value().abs() / (interval.high - interval.low)
            }
            None if !self.has_enough_participants() => -1.0,
            None if shown(self.value()) == 0.0 => 0.0,
            None => f64::INFINITY,
        }
    }

    /// Returns the difference with its two means exchanged.
    pub fn reversed(self) -> Difference {
        let reverse = |Inference {
                           interval,
                           effect_size,
                       }| Inference {
            interval: Interval {
                low: -interval.high,
                high: -interval.low,
            },
            effect_size: -effect_size,
        };
        Difference {
            first: self.second,
            second: self.first,
            inference: self.inference.map(reverse),
            ..self
        }
    }

    /// The effect size and the numbers of participants, as in "g = 0.82, n = 20 and 21". The second
    /// mean's number comes first, as that mean does in a subtraction.
    pub fn size_and_n(&self) -> String {
        let name = if self.is_paired { "dz" } else { "g" };
        let mut text = String::new();
        if let Some(inference) = self.inference {
            text += &format!("{name} = {:.2}, ", shown(inference.effect_size));
        }
        text += &format!("n = {}", self.second.participants);
        if !self.is_paired {
            text += &format!(" and {}", self.first.participants);
        }
        text
    }
}

fn around(value: f64, squared_error: f64, freedom: f64) -> Interval {
    let margin = critical_t(freedom) * squared_error.sqrt();
    Interval {
        low: value - margin,
        high: value + margin,
    }
}

/// The factor that removes the bias of Cohen's d in a small sample.
fn hedges_correction(freedom: f64) -> f64 {
    let half = freedom / 2.0;
    (ln_gamma(half) - ln_gamma(half - 0.5)).exp() / half.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::results::statistics::median;

    const STUDIES: usize = 2000;
    const TRIALS: usize = 9;

    fn normal(random: &mut Random) -> f64 {
        (0..12).map(|_| random.fraction()).sum::<f64>() - 6.0
    }

    /// A way to draw a participant's score from their ability, which lies between 0 and 1, and from
    /// how much of an effect they get, which is 0 or 1.
    struct Model {
        name: &'static str,
        draw: fn(f64, f64, &mut Random) -> f64,
        /// What the effect adds to the mean.
        effect: f64,
        trim: Trim,
    }

    const MODELS: [Model; 3] = [
        Model {
            name: "a share of problems",
            draw: |ability, effect, random| {
                let chance = 0.2 + 0.5 * ability + 0.17 * effect;
                (0..TRIALS).filter(|_| random.fraction() < chance).count() as f64 / TRIALS as f64
            },
            effect: 0.17,
            trim: Trim::Nothing,
        },
        Model {
            name: "the median of skewed times",
            draw: |ability, effect, random| {
                let mut times = [0.0; TRIALS].map(|_| (1.0 + ability + 0.6 * normal(random)).exp());
                median(&mut times) + 1.5 * effect
            },
            effect: 1.5,
            trim: Trim::Nothing,
        },
        Model {
            name: "one time, which may hold a long pause",
            draw: |ability, effect, random| {
                let pause = if random.fraction() < 0.02 { 600.0 } else { 0.0 };
                (1.0 + ability + 0.3 * normal(random)).exp() + pause + 1.5 * effect
            },
            effect: 1.5,
            trim: Trim::Fifths,
        },
    ];

    impl Model {
        /// Draws two scores for each participant: one without the effect, and one with so much of it.
        fn pairs(&self, people: usize, effect: f64, random: &mut Random) -> Vec<(f64, f64)> {
            let pair = |_| {
                let ability = random.fraction();
                (
                    (self.draw)(ability, 0.0, random),
                    (self.draw)(ability, effect, random),
                )
            };
            (0..people).map(pair).collect()
        }

        /// Simulates a study with groups of unequal size, in which only the second group gets the
        /// effect, at its second visit. Returns the three kinds of difference that show the effect.
        fn differences(&self, random: &mut Random) -> [Difference; 3] {
            let control = self.pairs(24, 0.0, random);
            let treated = self.pairs(16, 1.0, random);
            let [_, of_control, change_of_control] = Mean::of_pairs(&control, self.trim).unwrap();
            let [_, of_treated, change_of_treated] = Mean::of_pairs(&treated, self.trim).unwrap();
            [
                Difference::between(of_control, of_treated),
                Difference::within(&treated, self.trim).unwrap(),
                Difference::between(change_of_control, change_of_treated),
            ]
        }
    }

    #[test]
    fn each_kind_of_interval_covers_a_known_difference_93_to_97_times_in_100() {
        let mut random = Random::new(1, &[]);
        for model in MODELS {
            let mut hits = [0; 3];
            for _ in 0..STUDIES {
                for (hits, difference) in hits.iter_mut().zip(model.differences(&mut random)) {
                    let Interval { low, high } = difference.inference.unwrap().interval;
                    *hits += usize::from((low..=high).contains(&model.effect));
                }
            }
            let percentages = hits.map(|hits| 100.0 * hits as f64 / STUDIES as f64);
            let is_nominal = |percentage| (93.0..=97.0).contains(percentage);
            assert!(
                percentages.iter().all(is_nominal),
                "{}: {percentages:?}",
                model.name
            );
        }
    }

    #[test]
    fn too_few_or_identical_participants_give_no_interval() {
        let mean = |values: &[f64]| Mean::of(values, Trim::Nothing).unwrap();
        let varied = mean(&[1.0, 2.0, 4.0]);
        let constant = mean(&[5.0; 3]);
        assert!(Difference::between(varied, constant).inference.is_some());
        assert!(Difference::between(constant, constant).inference.is_none());
        assert!(
            Difference::between(varied, mean(&[1.0, 9.0]))
                .inference
                .is_none()
        );
        let same_gain = Difference::within(&[(1.0, 2.0), (2.0, 3.0), (5.0, 6.0)], Trim::Nothing);
        assert_eq!(same_gain.unwrap().size_and_n(), "n = 3");
    }
}
