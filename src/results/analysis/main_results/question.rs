//! A question that the main results answer, and the choice of the difference that answers it.

use crate::results::analysis::comparison::Comparison;
use crate::results::analysis::contrasts::{Change, between_groups};
use crate::results::analysis::groups::Sample;
use crate::results::analysis::measures::Measure;
use crate::results::analysis::scores::PersonScores;
use crate::results::statistics::Difference;

/// Something that a study's design asks. With more than two groups, visits or conditions, several
/// differences bear on one question.
pub enum Question<'a> {
    /// Do the groups differ in these trials?
    Groups(Comparison<'a>, Vec<[Sample<'a>; 2]>),
    /// Do the groups differ in how they change?
    GroupsInChanges(Vec<Change<'a>>, Vec<[Sample<'a>; 2]>),
    /// Do the same participants differ between sets of trials?
    Changes(Vec<Change<'a>>),
}

/// What one difference is between.
#[derive(Clone, Copy)]
pub enum Sides<'a> {
    Groups(&'a Comparison<'a>, [Sample<'a>; 2]),
    GroupsInChange(&'a Change<'a>, [Sample<'a>; 2]),
    Change(&'a Change<'a>),
}

/// The difference that is stated in answer to a question.
pub struct Answer<'a> {
    pub sides: Sides<'a>,
    pub difference: Difference,
    /// How many differences it was chosen from, itself included.
    pub chosen_from: usize,
}

impl Question<'_> {
    /// Returns the clearest of the question's differences in a measure, so that a few sentences miss
    /// no large effect. It is `None` if nobody has the scores that are compared.
    pub fn answer(&self, measure: &Measure) -> Option<Answer<'_>> {
        let found = self.differences(measure).into_iter();
        let found =
            Vec::from_iter(found.filter_map(|(sides, difference)| Some((sides, difference?))));
        let by_clarity = found
            .iter()
            .rev()
            .max_by(|(_, one), (_, other)| one.clarity().total_cmp(&other.clarity()));
        by_clarity.map(|&(sides, difference)| Answer {
            sides,
            difference,
            chosen_from: found.len(),
        })
    }

    fn differences(&self, measure: &Measure) -> Vec<(Sides<'_>, Option<Difference>)> {
        let mut differences = Vec::new();
        match self {
            Question::Groups(set, pairs) => {
                let scores = PersonScores::of(measure, &set.cases);
                for &pair in pairs {
                    differences.push((Sides::Groups(set, pair), between_groups(&scores, pair)));
                }
            }
            Question::GroupsInChanges(changes, pairs) => {
                for change in changes {
                    let scores = change.scores(measure);
                    for &pair in pairs {
                        differences
                            .push((Sides::GroupsInChange(change, pair), scores.between(pair)));
                    }
                }
            }
            Question::Changes(changes) => {
                for change in changes {
                    differences.push((
                        Sides::Change(change),
                        change.scores(measure).within(Sample::EVERYBODY),
                    ));
                }
            }
        }
        differences
    }
}
