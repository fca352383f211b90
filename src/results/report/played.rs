//! Which puzzles were played, and which problems were played most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::engine::measure::Scores;
use crate::engine::tower::Puzzle;

/// The most problems that any section of the report shows.
pub const MAX_PROBLEMS: usize = 30;

/// Returns the [`MAX_PROBLEMS`] problems that have the most trials, the most often played first.
pub fn most_played<Key, Trial>(problems: BTreeMap<Key, Vec<Trial>>) -> Vec<(Key, Vec<Trial>)> {
    let mut problems: Vec<_> = problems.into_iter().collect();
    problems.sort_by_key(|(_, trials)| Reverse(trials.len()));
    problems.truncate(MAX_PROBLEMS);
    problems
}

pub fn puzzles(sessions: &[Scores]) -> BTreeSet<Puzzle> {
    let trials = sessions.iter().flat_map(|scores| &scores.trials);
    trials
        .map(|trial| trial.problem().rules().puzzle())
        .collect()
}
