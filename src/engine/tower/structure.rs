//! The measures of a problem's difficulty.

use super::State;

/// What makes a problem hard, apart from the length of its solution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Structure {
    /// How many different shortest solutions the problem has.
    pub shortest_paths: u64,
    /// How many moves take a piece away from where the goal has it, in the shortest solution that
    /// has the fewest such moves.
    pub goal_conflicts: u32,
    /// The first board on a shortest solution that has the key piece where the goal has it. The key
    /// piece is the largest misplaced disk, or the misplaced ball that the goal has lowest and
    /// furthest left. Of several such boards, this is the first in alphabetical order.
    pub subgoal: State,
}
