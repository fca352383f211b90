//! Finds the questions that a study's design asks, and the rows of the figure that goes with them.

use super::question::Question;
use crate::results::analysis::comparison::{Comparison, has_enough_people};
use crate::results::analysis::contrasts::{Change, Contrasts, changes_within};
use crate::results::analysis::groups::{Groups, Sample};

/// The most rows that fit in the figure, if each group counts as a row of its own.
const MAX_LANES: usize = 20;

/// What the main results are about.
pub struct Outline<'a> {
    /// The trials of the main visit, in which the groups are compared.
    pub whole: Comparison<'a>,
    pub questions: Vec<Question<'a>>,
    pub rows: Vec<Comparison<'a>>,
}

impl<'a> Outline<'a> {
    /// The groups are compared at the main visit. Then come the changes between visits, and those
    /// between the main visit's blocks and tags. The study must have a scored block.
    pub fn of(contrasts: &Contrasts<'a, '_>, groups: &Groups<'a>) -> Outline<'a> {
        let compared = &contrasts.groups;
        let visit = main_visit(contrasts);
        let whole = contrasts
            .whole(visit)
            .or_else(|| Comparison::pooled(visit, |_| true));
        let whole = whole.expect("a visit has a block");
        let kinds_of_change = [
            contrasts.between_whole_visits(),
            conditions(visit, compared),
        ];

        let mut questions = Vec::new();
        let group_pairs = contrasts.pairs_of_groups();
        if !group_pairs.is_empty() {
            questions.push(Question::Groups(whole.clone(), group_pairs.clone()));
        }
        for changes in kinds_of_change.iter().filter(|changes| !changes.is_empty()) {
            if !group_pairs.is_empty() && !changes.iter().any(Change::is_crossover) {
                questions.push(Question::GroupsInChanges(
                    changes.clone(),
                    group_pairs.clone(),
                ));
            }
            questions.push(Question::Changes(changes.clone()));
        }
        let max_rows = (MAX_LANES / groups.each().len()).max(2);
        let rows = rows(&whole, &kinds_of_change.concat(), max_rows);
        Outline {
            whole,
            questions,
            rows,
        }
    }
}

/// Returns the latest visit that has enough participants in every group. In a study that is still
/// running, that may not be the last. If no visit has enough, it is the first.
fn main_visit<'a, 'b>(contrasts: &Contrasts<'a, 'b>) -> &'b [Comparison<'a>] {
    let is_full = |visit: &&&[Comparison]| {
        contrasts
            .groups
            .iter()
            .all(|&group| has_enough_people(visit, group))
    };
    contrasts
        .visits
        .iter()
        .rfind(is_full)
        .unwrap_or(&contrasts.visits[0])
}

/// Returns the changes between a visit's blocks and levels of tags that every group has. If a tag is
/// given to whole blocks, the same change is listed only once.
fn conditions<'a>(visit: &[Comparison<'a>], groups: &[Sample]) -> Vec<Change<'a>> {
    let has_every_group = |set: &Comparison| groups.iter().all(|&group| set.has(group));
    let mut changes: Vec<Change> = Vec::new();
    for change in changes_within(visit) {
        let is_known = changes.iter().any(|known| has_same_sides(known, &change));
        if !is_known && has_every_group(&change.first) && has_every_group(&change.second) {
            changes.push(change);
        }
    }
    changes
}

fn has_same_sides(one: &Change, other: &Change) -> bool {
    let is_side_of_other = |side: &Comparison| {
        side.has_same_trials(&other.first) || side.has_same_trials(&other.second)
    };
    is_side_of_other(&one.first) && is_side_of_other(&one.second)
}

/// The figure shows the sides of the changes, as far as there is room. Without any, it shows the whole
/// visit, and then each minimum if they all fit.
fn rows<'a>(
    whole: &Comparison<'a>,
    changes: &[Change<'a>],
    max_rows: usize,
) -> Vec<Comparison<'a>> {
    let mut rows: Vec<Comparison> = Vec::new();
    for side in changes
        .iter()
        .flat_map(|change| [&change.first, &change.second])
    {
        if rows.len() < max_rows && !rows.iter().any(|row| row.has_same_trials(side)) {
            rows.push(side.clone());
        }
    }
    if rows.is_empty() {
        rows.push(Comparison {
            part: Some("all problems".to_owned()),
            ..whole.clone()
        });
        let minima = whole.by_minimum();
        if (2..max_rows).contains(&minima.len()) {
            rows.extend(minima);
        }
    }
    rows
}
