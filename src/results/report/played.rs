//! Which puzzles were played, and whether the participants had the same problems.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::session::event::PersonId;
use crate::engine::tower::{Problem, Puzzle};
use crate::results::analysis::comparison::Comparison;
use crate::results::analysis::session::SessionResult;

/// Problems that were drawn from a pool are listed if the pool has at most this many, and each was
/// given to at least [`MIN_PEOPLE_PER_PROBLEM`] people on average.
const MAX_POOL: usize = 40;
const MIN_PEOPLE_PER_PROBLEM: usize = 5;

/// Whether a block's problems are worth listing one by one. They are if everybody had nearly the same
/// list or a part of it, or if the problems come from a small pool.
pub fn has_shared_problems(block: &Comparison) -> bool {
    let mut of_people = BTreeMap::<PersonId, BTreeSet<Problem>>::new();
    for case in &block.cases {
        of_people
            .entry(case.session.person())
            .or_default()
            .insert(case.trial.problem);
    }
    let different = BTreeSet::from_iter(of_people.values().flatten()).len();
    let counts = of_people.values().map(BTreeSet::len);
    let longest_list = counts.clone().max().unwrap_or(0);
    let is_one_list = 4 * different <= 5 * longest_list;
    is_one_list
        || (different <= MAX_POOL && counts.sum::<usize>() >= MIN_PEOPLE_PER_PROBLEM * different)
}

pub fn puzzles(sessions: &[&SessionResult]) -> BTreeSet<Puzzle> {
    let trials = sessions.iter().flat_map(|session| &session.trials);
    trials.map(|trial| trial.problem.rules().puzzle()).collect()
}
