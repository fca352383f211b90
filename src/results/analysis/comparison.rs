//! Sorts a study's trials into the sets within which participants can be compared.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::groups::Sample;
use super::session::{SessionResult, TrialResult};
use crate::base::english::counted;
use crate::engine::session::event::{Header, PersonId};
use crate::engine::tower::Problem;
use crate::results::statistics::MIN_FOR_INTERVAL;

/// What the tables call the set of every block of a visit.
pub const ALL_BLOCKS: &str = "all blocks";

/// A trial, and the session that it is from.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub session: &'a Header,
    /// How many of the session's trials in this comparison's block came before this one.
    pub order: usize,
    pub trial: &'a TrialResult,
}

/// A set of trials within which the groups can be compared: one or several blocks at one visit, or
/// a part of them, such as one problem.
#[derive(Clone)]
pub struct Comparison<'a> {
    /// The block's name, [`ALL_BLOCKS`], or the names of some blocks with " + " between them.
    pub block: String,
    /// Whether the visit has further blocks, which these trials are not from.
    pub is_part_of_visit: bool,
    pub visit: u32,
    /// What sets these trials apart from the block's others, such as "5 moves".
    pub part: Option<String>,
    pub cases: Vec<Case<'a>>,
}

/// A function that says whether a trial is to be compared.
pub type TrialFilter = fn(&TrialResult) -> bool;

pub fn count_people<'a>(sessions: impl Iterator<Item = &'a Header>) -> usize {
    let people: BTreeSet<PersonId> = sessions.map(Header::person).collect();
    people.len()
}

/// Returns a comparison for each block at each visit. They are sorted by visit, and then by the
/// order in which the blocks were played.
pub fn blocks<'a>(sessions: &[&'a SessionResult], is_wanted: TrialFilter) -> Vec<Comparison<'a>> {
    let positions = positions_of_blocks(sessions);
    let mut blocks = BTreeMap::<(u32, usize, &str), Vec<Case>>::new();
    for session in sessions {
        let mut played_by_block = HashMap::<&str, usize>::new();
        for trial in session.trials.iter().filter(|trial| is_wanted(trial)) {
            let position = positions[trial.block.as_str()];
            let played = played_by_block.entry(&trial.block).or_default();
            let cases = blocks
                .entry((session.header.visit, position, &trial.block))
                .or_default();
            cases.push(Case {
                session: &session.header,
                order: *played,
                trial,
            });
            *played += 1;
        }
    }
    let visits = Vec::from_iter(blocks.keys().map(|&(visit, ..)| visit));
    let comparison = |((visit, _, block), cases): ((u32, usize, &str), _)| Comparison {
        block: block.to_owned(),
        is_part_of_visit: visits.iter().filter(|&&own| own == visit).count() > 1,
        visit,
        part: None,
        cases,
    };
    blocks.into_iter().map(comparison).collect()
}

/// Numbers the blocks in the order in which they were played. Where sessions differ, the longest with
/// the first names in the alphabet decides. So the sign of a difference between counterbalanced
/// blocks does not depend on how the participants are sorted.
fn positions_of_blocks<'a>(sessions: &[&'a SessionResult]) -> HashMap<&'a str, usize> {
    let order_in = |session: &&'a SessionResult| {
        let mut names = Vec::from_iter(session.trials.iter().map(|trial| trial.block.as_str()));
        names.dedup();
        (session.header.visit, Reverse(names.len()), names)
    };
    let mut positions = HashMap::new();
    let orders = BTreeSet::from_iter(sessions.iter().map(order_in));
    for name in orders.into_iter().flat_map(|(.., names)| names) {
        let next = positions.len();
        positions.entry(name).or_insert(next);
    }
    positions
}

/// Whether any of the blocks has enough people of the sample for an interval.
pub fn has_enough_people(blocks: &[Comparison], sample: Sample) -> bool {
    let mut counts = blocks.iter().map(|block| block.people_in(sample));
    counts.any(|count| count >= MIN_FOR_INTERVAL)
}

/// Splits the result of [`blocks`] by visit.
pub fn by_visit<'a, 'b>(
    blocks: &'b [Comparison<'a>],
) -> impl Iterator<Item = &'b [Comparison<'a>]> {
    blocks.chunk_by(|one, next| one.visit == next.visit)
}

/// Names each comparison for a chart, with whichever of its visit, block and part it takes to tell
/// it from the others. A name may have two lines.
pub fn labels(comparisons: &[Comparison]) -> Vec<String> {
    let all_have = |is_same: fn(&[Comparison]) -> bool| comparisons.windows(2).all(is_same);
    let has_visits = !all_have(|pair| pair[0].visit == pair[1].visit);
    let has_blocks = !all_have(|pair| pair[0].block == pair[1].block);
    let label = |comparison: &Comparison| {
        let mut place = Vec::new();
        if has_visits {
            place.push(format!("visit {}", comparison.visit));
        }
        if has_blocks || (!has_visits && comparison.part.is_none()) {
            place.push(comparison.block.clone());
        }
        let mut lines = Vec::from_iter((!place.is_empty()).then(|| place.join(", ")));
        lines.extend(comparison.part.clone());
        lines.join("\n")
    };
    comparisons.iter().map(label).collect()
}

/// Returns a problem's title: its name, its start and goal, and its rules if they are not the usual
/// ones.
pub fn problem_title(name: &str, problem: Problem) -> String {
    let boards = problem.default_name();
    let qualifier = problem.rules().qualifier();
    if name == boards {
        boards + &qualifier
    } else {
        format!("{name} ({boards}{qualifier})")
    }
}

impl<'a> Comparison<'a> {
    /// Joins those blocks of a visit that `is_wanted` picks by name. Returns `None` if it picks none.
    pub fn pooled(
        visit: &[Comparison<'a>],
        is_wanted: impl Fn(&str) -> bool,
    ) -> Option<Comparison<'a>> {
        let chosen = Vec::from_iter(visit.iter().filter(|block| is_wanted(&block.block)));
        let names = Vec::from_iter(chosen.iter().map(|block| block.block.as_str()));
        let is_part_of_visit = names.len() < visit.len();
        Some(Comparison {
            block: if is_part_of_visit || names.len() == 1 {
                names.join(" + ")
            } else {
                ALL_BLOCKS.to_owned()
            },
            is_part_of_visit,
            visit: chosen.first()?.visit,
            part: None,
            cases: chosen
                .iter()
                .flat_map(|block| block.cases.clone())
                .collect(),
        })
    }

    /// The first cells of the comparison's rows in a table: its block, its visit and any part.
    pub fn cells(&self) -> Vec<String> {
        let mut cells = vec![self.block.clone(), self.visit.to_string()];
        cells.extend(self.part.clone());
        cells
    }

    pub fn trials_of(&self, sample: Sample) -> impl Iterator<Item = &'a TrialResult> {
        let cases = self
            .cases
            .iter()
            .filter(move |case| sample.has(case.session));
        cases.map(|case| case.trial)
    }

    pub fn people_in(&self, sample: Sample) -> usize {
        let sessions = self.cases.iter().map(|case| case.session);
        count_people(sessions.filter(|session| sample.has(session)))
    }

    /// Whether anybody in the sample has one of these trials.
    pub fn has(&self, sample: Sample) -> bool {
        self.trials_of(sample).next().is_some()
    }

    pub fn has_same_trials(&self, other: &Comparison) -> bool {
        let address = |case: &Case| std::ptr::from_ref(case.trial);
        self.cases
            .iter()
            .map(address)
            .eq(other.cases.iter().map(address))
    }

    /// Returns the largest number of trials that any session has in this block.
    pub fn longest_run(&self) -> usize {
        self.cases
            .iter()
            .map(|case| case.order + 1)
            .max()
            .unwrap_or(0)
    }

    /// Splits the trials by a key, in the order of the keys. A trial without a key is left out.
    pub fn split<Key: Ord>(
        &self,
        key_of: impl Fn(Case<'a>) -> Option<Key>,
        title_of: impl Fn(&Key) -> String,
    ) -> Vec<Comparison<'a>> {
        let mut parts = BTreeMap::<Key, Vec<Case>>::new();
        for &case in &self.cases {
            if let Some(key) = key_of(case) {
                parts.entry(key).or_default().push(case);
            }
        }
        let part = |(key, cases)| Comparison {
            block: self.block.clone(),
            is_part_of_visit: self.is_part_of_visit,
            visit: self.visit,
            part: Some(title_of(&key)),
            cases,
        };
        parts.into_iter().map(part).collect()
    }

    pub fn by_minimum(&self) -> Vec<Comparison<'a>> {
        self.split(
            |case| Some(case.trial.minimum),
            |&moves| counted(moves as usize, "move"),
        )
    }

    /// The problem with the shortest solution comes first. Two different problems may have the same
    /// name, and are kept apart.
    pub fn by_problem(&self) -> Vec<Comparison<'a>> {
        self.split(
            |Case { trial, .. }| Some((trial.minimum, &trial.name, trial.problem)),
            |&(_, name, problem)| problem_title(name, problem),
        )
    }

    /// Returns, for each tag, a comparison for each of its levels. Levels that are numbers are sorted
    /// by their value, and come before levels that are text.
    pub fn by_tag(&self) -> Vec<Vec<Comparison<'a>>> {
        let tagged = self.cases.iter().flat_map(|case| &case.trial.tags);
        let tags = BTreeSet::from_iter(tagged.map(|(tag, _)| tag));
        let levels_of = |tag: &String| {
            let level_of = |case: Case<'a>| {
                let (_, level) = case.trial.tags.iter().find(|(own, _)| own == tag)?;
                Some(level)
            };
            let size = |part: &Comparison<'a>| {
                let number = level_of(part.cases[0]).and_then(|level| level.parse().ok());
                number.unwrap_or(f64::INFINITY)
            };
            let mut levels = self.split(level_of, |level| format!("{tag} = {level}"));
            levels.sort_by(|one, other| size(one).total_cmp(&size(other)));
            levels
        };
        tags.into_iter().map(levels_of).collect()
    }
}
