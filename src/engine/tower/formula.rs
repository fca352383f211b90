//! The formulas for Hanoi on three pegs, which needs no search. Each function takes the peg of each
//! disk, smallest disk first.

use super::Peg;

/// The fewest moves from `start` to `goal`. The largest misplaced disk moves either once or twice,
/// and no larger disk moves.
pub fn distance(start: &[Peg], goal: &[Peg]) -> u32 {
    let Some(largest) = largest_difference(start, goal) else {
        return 0;
    };
    let from = start[largest];
    let to = goal[largest];
    let spare = third(from, to);
    let smaller_at_start = &start[..largest];
    let smaller_at_goal = &goal[..largest];

    // The largest disk goes straight to its goal, while the smaller disks wait on the spare peg.
    let moving_once = gather(smaller_at_start, spare) + 1 + gather(smaller_at_goal, spare);
    // The largest disk goes by way of the spare peg. It makes two moves, and between them a whole
    // tower of the smaller disks moves.
    let tower_moves = (1 << largest) - 1;
    let moving_twice =
        gather(smaller_at_start, to) + 2 + tower_moves + gather(smaller_at_goal, from);
    moving_once.min(moving_twice)
}

/// How many nested subgoals the recursive strategy sets before it reaches a disk that can move.
pub fn subgoal_depth(pegs: &[Peg], goal: &[Peg]) -> u32 {
    let Some(largest) = largest_difference(pegs, goal) else {
        return 0;
    };
    let spare = third(pegs[largest], goal[largest]);
    // Each smaller disk that is in the way is a subgoal, and sets one bit of the number that
    // `gather` returns.
    gather(&pegs[..largest], spare).count_ones()
}

/// The index of the largest disk that is not on its goal peg.
fn largest_difference(start: &[Peg], goal: &[Peg]) -> Option<usize> {
    start
        .iter()
        .zip(goal)
        .rposition(|(here, there)| here != there)
}

/// The fewest moves that gather the disks on `target`. Each disk that has to move out of the way
/// sets one bit of the result.
fn gather(pegs: &[Peg], mut target: Peg) -> u32 {
    let mut moves = 0;
    for (smaller_disks, &peg) in pegs.iter().enumerate().rev() {
        if peg != target {
            // The smaller disks gather on the third peg. Then this one moves, and their tower
            // follows.
            moves += 1 << smaller_disks;
            target = third(peg, target);
        }
    }
    moves
}

/// Given two different pegs out of three, returns the remaining peg.
fn third(one: Peg, other: Peg) -> Peg {
    // The indices of the three pegs add up to 3.
    Peg::ALL[3 - one.index() - other.index()]
}
