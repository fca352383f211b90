//! Internal consistency: how well a block's problems agree on which participants do better.

use std::ops::RangeInclusive;

use statrs::statistics::{Data, OrderStatistics, RankTieBreaker, Statistics};

use super::correlation::{correlation, pearson, with_fishers_interval};
use super::{
    Coefficient, CoefficientError, Interval, NO_VARIANCE, check_participants, critical_f, median,
};
use crate::base::random::Random;

/// The number of random splits for the split-half reliability. Their mean is within about 0.01 of
/// the mean over all possible splits. The splits of a large sample differ less, so it needs fewer.
const SPLITS: RangeInclusive<usize> = 200..=2000;
const SPLITS_TIMES_PARTICIPANTS: usize = 200_000;

/// A shorter time counts as this long, in seconds, because zero has no logarithm.
const SHORTEST_TIME: f64 = 0.001;

/// Each participant's value of one measure on each problem. A participant may have no value for
/// some problems.
pub struct ItemScores {
    /// The number of problems. They are numbered from 0.
    pub item_count: usize,
    /// For each participant, the number and the value of each problem for which they have a value.
    pub participants: Vec<Vec<(usize, f64)>>,
    /// Whether the values are times in seconds. Those are skewed and may hold a long pause, so their
    /// reliability is computed from medians and from ranks.
    pub are_times: bool,
}

/// Times are correlated as logarithms, so that the few slowest participants do not decide the
/// result.
pub fn log_of_time(seconds: f64) -> f64 {
    seconds.max(SHORTEST_TIME).ln()
}

impl ItemScores {
    /// Returns the correlation between the participants' values on one problem and their means on
    /// the other problems.
    pub fn correlation_with_rest(&self, item: usize) -> Result<Coefficient, CoefficientError> {
        let pair = |scores: &Vec<(usize, f64)>| {
            let (_, value) = scores.iter().find(|(number, _)| *number == item)?;
            let rest = scores.iter().filter(|(number, _)| *number != item);
            Some((*value, mean(rest)))
        };
        let pairs: Vec<(f64, f64)> = self.with_several()?.filter_map(pair).collect();
        correlation(&pairs)
    }

    /// Returns the split-half reliability: the mean correlation between random halves of the
    /// problems, corrected to the full length by the Spearman-Brown formula.
    pub fn split_half(&self) -> Result<Coefficient, CoefficientError> {
        let mut participants: Vec<_> = self.with_several()?.cloned().collect();
        check_participants(participants.len())?;
        let mut values = participants.iter().flatten().map(|(_, value)| value);
        let first = values.next();
        if values.all(|value| Some(value) == first) {
            return Err(CoefficientError::NoVariance);
        }
        let splits =
            (SPLITS_TIMES_PARTICIPANTS / participants.len()).clamp(*SPLITS.start(), *SPLITS.end());
        let mut buffer = Vec::new();
        // The seed is fixed, so that the same data always give the same report.
        let mut random = Random::new(0, &["split-half"]);
        // Each split uses one order of problems for everybody, so that participants with the same
        // problems get the same halves. Otherwise differences in difficulty would count as error.
        let mut ranks: Vec<usize> = (0..self.item_count).collect();
        let mut correlations = Vec::new();
        for _ in 0..splits {
            random.shuffle(&mut ranks);
            let halves = |scores: &mut Vec<(usize, f64)>| {
                let middle = scores.len() / 2;
                scores.select_nth_unstable_by_key(middle, |&(item, _)| ranks[item]);
                let (first, second) = scores.split_at(middle);
                (
                    self.score_of(first, &mut buffer),
                    self.score_of(second, &mut buffer),
                )
            };
            let pairs: Vec<(f64, f64)> = participants.iter_mut().map(halves).collect();
            correlations.extend(pearson(&pairs));
        }
        if correlations.len() < splits / 2 {
            return Err(CoefficientError::NoVariance);
        }
        let of_halves = with_fishers_interval(correlations.mean(), participants.len());
        Ok(Coefficient {
            value: spearman_brown(of_halves.value),
            interval: Interval {
                low: spearman_brown(of_halves.interval.low),
                high: spearman_brown(of_halves.interval.high),
            },
            ..of_halves
        })
    }

    /// Returns Cronbach's alpha with Feldt's interval, from the participants who have a value for
    /// every problem.
    pub fn alpha(&self) -> Result<Coefficient, CoefficientError> {
        let is_complete = |scores: &&Vec<_>| scores.len() == self.item_count;
        let complete: Vec<_> = self.with_several()?.filter(is_complete).collect();
        // If fewer than half have a value for every problem, they are not typical: they are the
        // best solvers, or those who happened to get the same problems.
        if 2 * complete.len() < self.participants.len() {
            return Err(CoefficientError::Incomplete);
        }
        check_participants(complete.len())?;

        let mut by_item = vec![Vec::new(); self.item_count];
        for &(item, value) in complete.iter().copied().flatten() {
            by_item[item].push(value);
        }
        if self.are_times {
            for values in &mut by_item {
                *values = Data::new(values.clone()).ranks(RankTieBreaker::Average);
            }
        }
        let items = self.item_count as f64;
        let item_variances: f64 = by_item.iter().map(Statistics::variance).sum();
        let total_of = |person: usize| by_item.iter().map(|values| values[person]).sum::<f64>();
        let total_variance = (0..complete.len()).map(total_of).variance();
        if total_variance <= NO_VARIANCE {
            return Err(CoefficientError::NoVariance);
        }
        let value = items / (items - 1.0) * (1.0 - item_variances / total_variance);

        let between = complete.len() as f64 - 1.0;
        let within = between * (items - 1.0);
        let critical = |one, other| critical_f(one, other).expect("both freedoms are positive");
        let interval = Interval {
            low: 1.0 - (1.0 - value) * critical(between, within),
            high: 1.0 - (1.0 - value) / critical(within, between),
        };
        Ok(Coefficient {
            value,
            interval,
            participants: complete.len(),
        })
    }

    /// Returns a participant's score on some of the problems. `buffer` is scratch space.
    fn score_of(&self, half: &[(usize, f64)], buffer: &mut Vec<f64>) -> f64 {
        buffer.clear();
        buffer.extend(half.iter().map(|&(_, value)| value));
        if self.are_times {
            log_of_time(median(buffer))
        } else {
            buffer.iter().sum::<f64>() / buffer.len() as f64
        }
    }

    /// Returns the participants who have values for at least two problems, or an error if there are
    /// none.
    fn with_several(&self) -> Result<impl Iterator<Item = &Vec<(usize, f64)>>, CoefficientError> {
        let mut several = self
            .participants
            .iter()
            .filter(|scores| scores.len() > 1)
            .peekable();
        several.peek().ok_or(CoefficientError::OneProblem)?;
        Ok(several)
    }
}

fn mean<'a>(scores: impl IntoIterator<Item = &'a (usize, f64)>) -> f64 {
    scores.into_iter().map(|(_, value)| value).mean()
}

/// Applies the Spearman-Brown correction. The denominator uses the absolute value, because the
/// usual formula would take a negative correlation far below -1.
fn spearman_brown(of_halves: f64) -> f64 {
    2.0 * of_halves / (1.0 + of_halves.abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complete(rows: &[&[f64]]) -> ItemScores {
        let scores = |row: &&[f64]| row.iter().copied().enumerate().collect();
        ItemScores {
            item_count: rows[0].len(),
            participants: rows.iter().map(scores).collect(),
            are_times: false,
        }
    }

    #[test]
    fn what_the_data_cannot_support_is_refused_with_its_reason() {
        let varied: [&[f64]; 5] = [
            &[1.0, 2.0],
            &[2.0, 2.0],
            &[3.0, 5.0],
            &[4.0, 4.0],
            &[5.0, 7.0],
        ];
        let mut own_problems = complete(&varied);
        own_problems.item_count = 10;
        let cases = [
            (complete(&varied[..4]), CoefficientError::FewParticipants),
            (
                complete(&varied.map(|row| &row[..1])),
                CoefficientError::OneProblem,
            ),
            (
                complete(&[&[100.0, 100.0][..]; 9]),
                CoefficientError::NoVariance,
            ),
        ];
        for (scores, reason) in cases {
            assert_eq!(scores.alpha().unwrap_err(), reason);
            assert_eq!(scores.split_half().unwrap_err(), reason);
            assert_eq!(scores.correlation_with_rest(0).unwrap_err(), reason);
        }
        assert_eq!(
            own_problems.alpha().unwrap_err(),
            CoefficientError::Incomplete
        );
        assert!(own_problems.split_half().is_ok());
    }

    /// The simulated test has six problems, and the noise in each has the same variance as the
    /// participants' skill. Its true reliability is therefore 6/7.
    #[test]
    fn the_intervals_hold_the_true_reliability_at_least_9_times_in_10() {
        let mut random = Random::new(1, &[]);
        let mut roughly_normal = || (0..4).map(|_| random.fraction()).sum::<f64>();
        let mut hits = [0, 0];
        for _ in 0..40 {
            let mut participants = Vec::new();
            for _ in 0..12 {
                let skill = roughly_normal();
                let score = |item| (item, skill + item as f64 + roughly_normal());
                participants.push((0..6).map(score).collect());
            }
            let scores = ItemScores {
                item_count: 6,
                participants,
                are_times: false,
            };
            for (hits, coefficient) in hits.iter_mut().zip([scores.alpha(), scores.split_half()]) {
                let Interval { low, high } = coefficient.unwrap().interval;
                *hits += usize::from((low..=high).contains(&(6.0 / 7.0)));
            }
        }
        assert!(hits.iter().all(|&hits| hits >= 36), "{hits:?}");
    }
}
