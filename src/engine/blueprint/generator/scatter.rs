//! Draws problems of Hanoi on three pegs. A formula gives the minimum for any start and goal at
//! once, so random pairs are drawn until enough of them fit.

use super::{Candidate, CountsByMinimum, GoalShape, ProblemKind, ProblemSet};
use crate::base::random::Random;
use crate::engine::tower::State;

/// With this many disks or more, every minimum has at least `PLENTY` problems with flat goals,
/// which is more than a session can hold. The rarest are the problems of one move with eight disks.
const PLENTY_OF_DISKS: u8 = 8;
const PLENTY: usize = 19_674;
/// How many pairs of a start and a goal can be measured without a noticeable wait.
const MAX_PAIRS_COUNTED: usize = 5_000_000;

/// A lower bound on how many problems of the set's kind exist for each minimum.
pub fn supply(set: &ProblemSet) -> CountsByMinimum {
    let counted = count_problems(set.kind);
    let wanted = counted
        .iter()
        .filter(|(minimum, _)| set.minima.contains(minimum));
    let available: usize = wanted.map(|(_, count)| count).sum();

    // With many disks the counts are only lower bounds. If they are too low, they are replaced,
    // because every minimum is known to have enough problems. If they are high enough they must be
    // kept: they decide how a set is spread over the minima, and so which problems a stored seed
    // gives.
    let has_plenty = set.kind.pieces >= PLENTY_OF_DISKS && set.kind.goal != GoalShape::Tower;
    if has_plenty && (available < set.count || set.fresh_runs.is_some()) {
        let possible = 1..(1 << set.kind.pieces);
        return possible.map(|minimum| (minimum, PLENTY)).collect();
    }
    counted
}

/// Counts the problems for each minimum. Counting every pair is slow beyond seven disks, so there a
/// sample of the goals gives a lower bound.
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

/// Draws a goal, and makes a start from it by moving a random number of the smallest disks to
/// random pegs. If all the disks were moved, short problems would hardly ever come up.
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
