//! For whom a stopping rule or a block's time limit may have ended a block.

use std::collections::BTreeSet;

use crate::measure::Scores;
use crate::session::event::PersonId;

/// Fewer imported participants than this, or a smaller share of all, make no rule. They have more
/// likely dropped out, or made no move in their last trial.
const MIN_PEOPLE: usize = 3;
const MIN_SHARE_OF_ALL: f64 = 0.05;
/// Under a rule, at least this share of those who got less far have ended on a failure.
const MIN_SHARE_OF_SHORT: f64 = 0.75;

/// How far an imported session got in a block.
struct Ending<'a> {
    person: PersonId<'a>,
    /// It goes by the trials' numbers, so that a trial with no row counts too.
    reach: u32,
    is_unsolved: bool,
}

/// `sessions` are those of one visit.
pub fn stopped_in<'a>(block: &String, sessions: &[&'a Scores]) -> BTreeSet<PersonId<'a>> {
    let stopped = sessions
        .iter()
        .filter(|scores| scores.stopped_blocks.contains(block));
    let people = stopped.map(|scores| scores.header.person());
    people.chain(stopped_elsewhere(block, sessions)).collect()
}

/// An import does not tell of its rules. One shows in that people who fail get less far.
fn stopped_elsewhere<'a>(block: &String, sessions: &[&'a Scores]) -> Vec<PersonId<'a>> {
    let imports = sessions.iter().filter(|scores| scores.is_imported());
    let endings: Vec<Ending> = imports
        .filter_map(|scores| Ending::of(scores, block))
        .collect();
    let furthest = endings.iter().map(|ending| ending.reach).max();
    let short = endings.iter().filter(|own| Some(own.reach) < furthest);
    let failed = short.clone().filter(|ending| ending.is_unsolved);
    let failed: Vec<PersonId> = failed.map(|ending| ending.person).collect();
    let share_of = |all: usize| failed.len() as f64 / all as f64;
    let is_a_rule = failed.len() >= MIN_PEOPLE
        && share_of(endings.len()) >= MIN_SHARE_OF_ALL
        && share_of(short.count()) >= MIN_SHARE_OF_SHORT;
    if is_a_rule { failed } else { vec![] }
}

impl<'a> Ending<'a> {
    fn of(scores: &'a Scores, block: &String) -> Option<Ending<'a>> {
        let trials = scores.trials.iter();
        let last = trials.clone().rfind(|own| own.shown().block == *block)?;
        let before = trials.take_while(|own| own.shown().block != *block).last();
        Some(Ending {
            person: scores.header.person(),
            reach: last.shown().number - before.map_or(0, |trial| trial.shown().number),
            is_unsolved: !last.is_solved(),
        })
    }
}
