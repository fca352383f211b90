//! Finds the `fresh` forms that are less parallel than a researcher would take them to be.

use std::collections::BTreeSet;

use crate::base::english::counted;
use crate::engine::blueprint::generator::{Matching, total_prediction};
use crate::engine::blueprint::{Forms, Group, StudyBlock};
use crate::engine::tower::Problem;

/// Two forms are not parallel if their mean predictions differ by more than this, in thousandths.
const LARGEST_DIFFERENCE: u32 = 20;

/// A way in which the forms of a study are not parallel.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum FormWarning {
    #[error(
        "{0}. To match them, give the block `{1}` `match_difficulty = true`, which changes its \
         problems. If people have had them already, keep them with `match_difficulty = false`"
    )]
    NotMatched(Difference, String),
    #[error("{0}, because there are too few to choose from: ask for fewer, or allow more")]
    CannotBeMatched(Difference),
    #[error(
        "a participant gets {} that they have had in other colours, because there are too few \
         others: ask for fewer, or allow more",
        counted(*.0, "problem")
    )]
    Recolourings(usize),
}

/// The hardest and the easiest of some forms.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error(
    "the parallel forms differ in the share that adults are expected to solve in the fewest moves, \
     which is {0} and {1}"
)]
pub struct Difference(FormMean, FormMean);

/// A form, and its mean prediction in thousandths.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{:.0}% for `{block}` at visit {visit}", f64::from(*.mean) / 10.0)]
struct FormMean {
    mean: u32,
    visit: u32,
    block: String,
}

/// The warnings about a group's `forms` of all its visits.
pub fn of(group: &Group, forms: &Forms) -> BTreeSet<FormWarning> {
    let blocks = Vec::from_iter(
        group
            .blocks
            .iter()
            .filter(|block| block.can_miss_its_target()),
    );
    let mut warnings = BTreeSet::new();
    for block in &blocks {
        let alike = Vec::from_iter(blocks.iter().copied().filter(|other| other.is_like(block)));
        let Some(difference) = difference(&alike, forms) else {
            continue;
        };
        let mut after_the_first = alike.iter().skip(1);
        let left_as_drawn = after_the_first.find(|later| later.matching() != Matching::EveryForm);
        warnings.insert(match left_as_drawn {
            Some(later) => FormWarning::NotMatched(difference, later.name.clone()),
            None => FormWarning::CannotBeMatched(difference),
        });
    }
    let recolourings = recolourings(&blocks, forms);
    warnings.extend((recolourings > 0).then_some(FormWarning::Recolourings(recolourings)));
    warnings
}

/// The difference between the forms of these blocks, if it is too large.
pub fn difference(blocks: &[&StudyBlock], forms: &Forms) -> Option<Difference> {
    let means = Vec::from_iter(forms_of(blocks, forms).filter_map(|(visit, block, form)| {
        Some(FormMean {
            mean: total_prediction(form.iter().copied())? / form.len() as u32,
            visit,
            block: block.name.clone(),
        })
    }));
    let hardest = means.iter().min()?;
    let easiest = means.iter().max()?;
    (easiest.mean - hardest.mean > LARGEST_DIFFERENCE)
        .then(|| Difference(hardest.clone(), easiest.clone()))
}

/// How many problems of the matched forms repeat an earlier one. A list that is sampled does not
/// count, since nobody gets all of it.
fn recolourings(blocks: &[&StudyBlock], forms: &Forms) -> usize {
    let mut had = BTreeSet::new();
    let mut count = 0;
    for (visit, block, form) in forms_of(blocks, forms) {
        for problem in form.iter().filter(|_| block.sample.is_none()) {
            let is_new = had.insert(problem.in_standard_colours());
            count += usize::from(!is_new && block.is_matched_in(visit));
        }
    }
    count
}

/// The forms of some blocks in the order of the visits, each with its visit and its block.
fn forms_of<'a>(
    blocks: &[&'a StudyBlock],
    forms: &'a Forms,
) -> impl Iterator<Item = (u32, &'a StudyBlock, &'a Vec<Problem>)> {
    forms.iter().filter_map(move |((visit, name), form)| {
        let block = blocks.iter().find(|block| block.name == *name)?;
        Some((*visit, *block, form))
    })
}
