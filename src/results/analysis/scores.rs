//! Each participant's score on one measure, within some set of trials.

use std::collections::BTreeMap;

use super::comparison::Case;
use super::groups::Sample;
use super::measures::Measure;
use crate::engine::session::event::{Header, PersonId};
use crate::results::statistics::{Estimate, Mean, Quantity, Trim};

/// The median of fewer values than this is moved by one long pause.
const MIN_FOR_STEADY_MEDIAN: usize = 3;

/// The scores of the participants who have a value for a measure.
pub struct PersonScores<'a> {
    quantity: Quantity,
    /// Each participant's score, with their session that it is from, or the first such session.
    scores: BTreeMap<PersonId<'a>, (&'a Header, f64)>,
    /// Whether the means across participants are trimmed. That is decided for all groups alike.
    pub trim: Trim,
}

impl<'a> PersonScores<'a> {
    /// One long pause must not move a mean of times. If most participants have too few times for a
    /// steady median, the means are trimmed. If only some have, such as those who dropped out, their
    /// median is left out where it is longer than every steady one.
    pub fn of(measure: &Measure, cases: &[Case<'a>]) -> PersonScores<'a> {
        let mut values = BTreeMap::<PersonId, (&Header, Vec<f64>)>::new();
        for run in cases.chunk_by(|one, next| std::ptr::eq(one.session, next.session)) {
            let session = run[0].session;
            let (_, own) = values.entry(session.person()).or_insert((session, vec![]));
            own.extend(measure.values_of(run.iter().map(|case| case.trial)));
        }
        let mut steady = BTreeMap::new();
        let mut unsteady = BTreeMap::new();
        for (person, (session, own)) in values {
            let is_steady = !measure.is_time() || own.len() >= MIN_FOR_STEADY_MEDIAN;
            let scores = if is_steady {
                &mut steady
            } else {
                &mut unsteady
            };
            scores.extend(
                measure
                    .score_from(own)
                    .map(|score| (person, (session, score))),
            );
        }

        let trim = if unsteady.len() > steady.len() {
            Trim::Fifths
        } else {
            Trim::Nothing
        };
        if trim == Trim::Nothing {
            let longest_steady = steady.values().map(|&(_, score)| score).fold(0.0, f64::max);
            unsteady.retain(|_, &mut (_, score)| score <= longest_steady);
        }
        steady.append(&mut unsteady);
        PersonScores {
            quantity: measure.quantity,
            scores: steady,
            trim,
        }
    }

    fn of_sample(&self, sample: Sample) -> Vec<f64> {
        let members = self
            .scores
            .values()
            .filter(|(session, _)| sample.has(session));
        members.map(|&(_, score)| score).collect()
    }

    pub fn estimate(&self, sample: Sample) -> Estimate {
        Estimate::of(self.quantity, self.of_sample(sample), self.trim)
    }

    pub fn mean(&self, sample: Sample) -> Option<Mean> {
        Mean::of(&self.of_sample(sample), self.trim)
    }

    /// Returns the score here and the score in `later` of each participant who has both. Somebody
    /// who changed groups belongs to the group that they have here.
    pub fn paired_with(&self, later: &PersonScores, sample: Sample) -> Vec<(f64, f64)> {
        let members = self
            .scores
            .iter()
            .filter(|(_, (session, _))| sample.has(session));
        let pair = |(person, &(_, first)): (&PersonId, &(_, f64))| {
            Some((first, later.scores.get(person)?.1))
        };
        members.filter_map(pair).collect()
    }
}
