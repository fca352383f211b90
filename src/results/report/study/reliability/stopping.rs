//! For whom a stopping rule or a block's time limit may have ended a block.

use std::collections::BTreeSet;

use crate::engine::measure::Scores;
use crate::engine::session::event::PersonId;

/// Fewer imported participants than this, or a smaller share of all, make no rule. They have more
/// likely dropped out.
const MIN_PEOPLE: usize = 3;
const MIN_SHARE_OF_ALL: f64 = 0.05;
/// Under a rule, at least this share of those who got less far have ended on a failure.
const MIN_SHARE_OF_SHORT: f64 = 0.75;

/// A trial with no move may have no row. Somebody has got less far only if they lack at least so many
/// problems, and one in so many.
const MIN_LACKING: usize = 2;
const ONE_LACKING_IN: usize = 10;

/// How far an imported session got in a block.
struct Ending<'a> {
    person: PersonId<'a>,
    problems: usize,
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
    let most = endings.iter().map(|own| own.problems).max().unwrap_or(0);
    let lacking = MIN_LACKING.max(most.div_ceil(ONE_LACKING_IN));
    let short = endings.iter().filter(|own| own.problems + lacking <= most);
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
        let mut trials = scores
            .trials
            .iter()
            .filter(|own| own.shown().block == *block);
        let first_tries = trials.clone().filter(|own| own.shown().try_number == 1);
        Some(Ending {
            person: scores.header.person(),
            problems: first_tries.count(),
            is_unsolved: !trials.next_back()?.is_solved(),
        })
    }
}
