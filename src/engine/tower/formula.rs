//! Hanoi on three pegs needs no search. Each function takes the disks' pegs, smallest first.

use super::Peg;

/// The largest disk that is out of place moves either once or twice, and no larger one moves.
pub fn distance(start: &[Peg], goal: &[Peg]) -> u32 {
    let Some(largest) = largest_difference(start, goal) else {
        return 0;
    };
    let from = start[largest];
    let to = goal[largest];
    let spare = third(from, to);
    let smaller_at_start = &start[..largest];
    let smaller_at_goal = &goal[..largest];

    // Straight to its goal, while the smaller disks wait on the spare peg.
    let moving_once = gather(smaller_at_start, spare) + 1 + gather(smaller_at_goal, spare);
    // By way of the spare peg: two moves of its own, and a whole tower of the smaller disks between
    // them.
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
    // Each smaller disk that is in the way is a subgoal, and sets one bit.
    gather(&pegs[..largest], spare).count_ones()
}

/// The index of the largest disk that is not on its goal peg.
fn largest_difference(start: &[Peg], goal: &[Peg]) -> Option<usize> {
    start
        .iter()
        .zip(goal)
        .rposition(|(here, there)| here != there)
}

/// The fewest moves that gather the disks on `target`. Each disk out of place sets one bit.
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

/// The peg that is neither of two different ones.
fn third(one: Peg, other: Peg) -> Peg {
    // The three indices add up to 3.
    Peg::ALL[3 - one.index() - other.index()]
}
