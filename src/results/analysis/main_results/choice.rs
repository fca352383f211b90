//! Chooses the questions that the main results answer, and the rows of their figure.

use crate::results::analysis::comparison::{Comparison, count_people};
use crate::results::analysis::contrasts::{Change, Contrasts, Factor, levels_of_tags};
use crate::results::analysis::groups::{Groups, Sample};
use crate::results::statistics::MIN_FOR_INTERVAL;

const MAX_QUESTIONS: usize = 5;
const MAX_CHANGES: usize = 2;
/// The most rows that fit in the figure, if each group counts as a row of its own.
const MAX_LANES: usize = 20;

/// Something that a study's design asks.
pub enum Question<'a> {
    /// Do two groups differ in these trials?
    Groups(Comparison<'a>, [Sample<'a>; 2]),
    /// Do the same participants differ between two sets of trials?
    Change {
        change: Change<'a>,
        has_groups: bool,
    },
    /// Do two groups differ in that change?
    GroupsInChange(Change<'a>, [Sample<'a>; 2]),
}

/// What the main results show.
pub struct Choice<'a> {
    pub questions: Vec<Question<'a>>,
    pub rows: Vec<Comparison<'a>>,
}

impl<'a> Choice<'a> {
    /// Each group is compared with the first, at the latest visit. Then come the study's main
    /// changes: whether the groups differ in each, and how large it is over all groups.
    pub fn of(contrasts: &Contrasts<'a, '_>, groups: &Groups<'a>) -> Choice<'a> {
        let groups = groups.each();
        let group_pairs = Vec::from_iter(groups.iter().skip(1).map(|&other| [groups[0], other]));
        let visit = main_visit(contrasts, &groups);
        let whole = contrasts
            .whole(visit)
            .or_else(|| Comparison::pooled(visit, |_| true));
        let changes = main_changes(contrasts, visit, &groups);

        let mut questions = Vec::new();
        if let Some(whole) = &whole {
            questions.extend(
                group_pairs
                    .iter()
                    .map(|&pair| Question::Groups(whole.clone(), pair)),
            );
        }
        for change in &changes {
            questions.extend(
                group_pairs
                    .iter()
                    .map(|&pair| Question::GroupsInChange(change.clone(), pair)),
            );
            questions.push(Question::Change {
                change: change.clone(),
                has_groups: groups.len() > 1 && is_of_every_group(change, &groups),
            });
        }
        questions.truncate(MAX_QUESTIONS);
        Choice {
            questions,
            rows: rows(whole, changes, groups.len()),
        }
    }
}

fn has_enough(sets: &[Comparison], group: Sample) -> bool {
    let sessions = sets
        .iter()
        .flat_map(|set| &set.cases)
        .map(|case| case.session);
    count_people(sessions.filter(|session| group.has(session))) >= MIN_FOR_INTERVAL
}

/// Returns the latest visit that has enough participants in every group. In a study that is still
/// running, that may not be the last. If no visit has enough, it is the last.
fn main_visit<'a, 'b>(contrasts: &Contrasts<'a, 'b>, groups: &[Sample]) -> &'b [Comparison<'a>] {
    let is_full = |visit: &&&[Comparison]| groups.iter().all(|&group| has_enough(visit, group));
    let visits = contrasts.visits.iter();
    let latest = visits.clone().rfind(is_full).or(visits.last());
    latest.copied().unwrap_or_default()
}

/// Returns the first of these changes that the study has: from the first visit to the main one, from
/// each tag's first level to each other, and from the first block to the last. Only levels and
/// blocks that every group has count.
fn main_changes<'a>(
    contrasts: &Contrasts<'a, '_>,
    visit: &[Comparison<'a>],
    groups: &[Sample],
) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    let first_visit = contrasts.visits[0];
    if first_visit[0].visit != visit[0].visit {
        changes.extend(contrasts.between_visits(first_visit, visit));
    }
    for levels in levels_of_tags(visit) {
        let from_first = |level| Change::of(Factor::Tag, [&levels[0], level]);
        let of_tag = levels.iter().skip(1).filter_map(from_first);
        changes.extend(of_tag.filter(|change| is_of_every_group(change, groups)));
    }
    let is_everybodys = |block: &&Comparison| has_every_group(block, groups);
    if let [first, .., last] = Vec::from_iter(visit.iter().filter(is_everybodys))[..] {
        let of_blocks = Change::of(Factor::Block, [first, last]);
        let is_new = |new: &Change| !changes.iter().any(|known| has_same_trials(known, new));
        changes.extend(of_blocks.filter(is_new));
    }
    changes.truncate(MAX_CHANGES);
    changes
}

fn has_every_group(set: &Comparison, groups: &[Sample]) -> bool {
    groups
        .iter()
        .all(|group| set.cases.iter().any(|case| group.has(case.session)))
}

fn is_of_every_group(change: &Change, groups: &[Sample]) -> bool {
    has_every_group(&change.first, groups) && has_every_group(&change.second, groups)
}

/// Whether two changes compare the same trials, as they do if a tag is given to whole blocks.
fn has_same_trials(one: &Change, other: &Change) -> bool {
    let is_side_of_other = |side: &Comparison| {
        [&other.first, &other.second].iter().any(|own| {
            let mut pairs = own.cases.iter().zip(&side.cases);
            own.cases.len() == side.cases.len()
                && pairs.all(|(own, case)| std::ptr::eq(own.trial, case.trial))
        })
    };
    is_side_of_other(&one.first) && is_side_of_other(&one.second)
}

/// The figure shows the sides of the changes. Without any, it shows the whole visit, and then each
/// minimum if there is room.
fn rows<'a>(
    whole: Option<Comparison<'a>>,
    changes: Vec<Change<'a>>,
    group_count: usize,
) -> Vec<Comparison<'a>> {
    let mut rows: Vec<Comparison> = Vec::new();
    for side in changes
        .into_iter()
        .flat_map(|change| [change.first, change.second])
    {
        if rows.iter().all(|row| row.cells() != side.cells()) {
            rows.push(side);
        }
    }
    if let (Some(whole), []) = (whole, &rows[..]) {
        let minima = whole.by_minimum();
        rows.push(Comparison {
            part: Some("all problems".to_owned()),
            ..whole
        });
        if minima.len() > 1 && (minima.len() + 1) * group_count <= MAX_LANES {
            rows.extend(minima);
        }
    }
    rows
}
