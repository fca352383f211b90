//! Draws problems that all have the same start. There are few enough of them to shuffle them all.
//! Any move can be taken back, so one search from the start finds the minimum of every one.

use super::{Candidate, CountsByMinimum, ProblemKind};
use crate::base::random::Random;
use crate::engine::tower::State;

/// A goal, and the fewest moves that reach it from the start.
type Goal = (State, u32);

fn goals(kind: ProblemKind, start: State) -> impl Iterator<Item = Goal> {
    let distances = kind.rules.distances_to(start);
    let others = kind.goals().filter(move |&goal| goal != start);
    others.filter_map(move |goal| Some((goal, distances.of(goal)?)))
}

pub fn supply(kind: ProblemKind, start: State) -> CountsByMinimum {
    let mut supply = CountsByMinimum::new();
    for (_, minimum) in goals(kind, start) {
        *supply.entry(minimum).or_default() += 1;
    }
    supply
}

pub fn shuffled(kind: ProblemKind, start: State, random: &mut Random) -> Vec<Goal> {
    let mut all: Vec<Goal> = goals(kind, start).collect();
    random.shuffle(&mut all);
    all
}

pub fn next(start: State, shuffled: &mut Vec<Goal>) -> Option<Candidate> {
    let (goal, minimum) = shuffled.pop()?;
    Some(Candidate {
        start,
        goal,
        minimum,
    })
}
