//! Problems of Hanoi on three pegs. Any pair is measured at once, so pairs are drawn until enough fit.

use super::{Candidate, CountsByMinimum, GoalShape, ProblemKind, ProblemSet};
use crate::base::random::Random;
use crate::engine::tower::State;

/// From here on, each minimum has more problems with flat goals than a session can hold. The fewest
/// are those of one move with eight disks.
const PLENTY_OF_DISKS: u8 = 8;
const PLENTY: usize = 19_674;
/// How many pairs of a start and a goal can be measured without a wait.
const MAX_PAIRS_COUNTED: usize = 5_000_000;

/// How many of its kind there are at least, for each minimum.
pub fn supply(set: &ProblemSet) -> CountsByMinimum {
    let counted = count_problems(set.kind);
    let wanted = counted
        .iter()
        .filter(|(minimum, _)| set.minima.contains(minimum));
    let available: usize = wanted.map(|(_, count)| count).sum();

    // With many disks those counts are only lower bounds. Where they fall short, every minimum is
    // known to have enough problems all the same. Where they suffice they stay, because released
    // seeds depend on how they spread the set.
    let has_plenty = set.kind.pieces >= PLENTY_OF_DISKS && set.kind.goal != GoalShape::Tower;
    if has_plenty && (available < set.count || set.fresh_runs.is_some()) {
        let possible = 1..(1 << set.kind.pieces);
        return possible.map(|minimum| (minimum, PLENTY)).collect();
    }
    counted
}

/// Counting every pair is slow past seven disks, so there a sample of goals gives a lower bound.
fn count_problems(kind: ProblemKind) -> CountsByMinimum {
    let goals: Vec<State> = kind.goals().collect();
    let starts: Vec<State> = kind.rules.states(kind.pieces).collect();
    let max_goals = MAX_PAIRS_COUNTED / starts.len();
    let stride = goals.len().div_ceil(max_goals).max(1);
    let mut counts = vec![0; 1 << kind.pieces];
    for &goal in goals.iter().step_by(stride) {
        let distances = kind.rules.distances_to(goal);
        for moves in starts.iter().filter_map(|&start| distances.of(start)) {
            counts[moves as usize] += 1;
        }
    }
    (0..)
        .zip(counts)
        .filter(|&(minimum, count)| minimum > 0 && count > 0)
        .collect()
}

/// Only the smaller disks are scattered, or short problems would hardly ever come up.
pub fn candidate(kind: ProblemKind, random: &mut Random) -> Option<Candidate> {
    let disks = kind.pieces;
    let pegs = kind.rules.pegs();
    let goal = if kind.goal == GoalShape::Tower {
        State::tower(disks, *random.pick(pegs))
    } else {
        State::from_fn(disks, |_| *random.pick(pegs))
    };
    let scattered = 1 + random.below(disks.into());
    let start = State::from_fn(disks, |disk| {
        if usize::from(disk) <= scattered {
            *random.pick(pegs)
        } else {
            goal.pegs()[usize::from(disk) - 1]
        }
    });
    let minimum = kind.rules.distances_to(goal).of(start)?;
    kind.goal.fits(goal).then_some(Candidate {
        start,
        goal,
        minimum,
    })
}
