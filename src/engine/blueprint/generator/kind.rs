//! What all the problems of a generated set have in common.

use serde::{Deserialize, Serialize};

use crate::base::keyword::keyword_enum;
use crate::base::random::Random;
use crate::engine::tower::{Problem, Rules, State};

/// How many boards can be searched in total without a noticeable wait.
const BOARDS_SEARCHED: usize = 1 << 20;

keyword_enum! {
    /// The shape that a generated goal must have. A tower has all its pieces on one peg, and a flat
    /// goal does not.
    GoalShape { Tower, Flat, Any }
}

/// The puzzle of a set's problems, with the shape of their goals and any start that they share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProblemKind {
    pub rules: Rules,
    pub pieces: u8,
    pub goal: GoalShape,
    pub start: Option<State>,
}

impl ProblemKind {
    /// Every board that has the shape which the goal must have.
    pub(super) fn goals(self) -> impl Iterator<Item = State> {
        let boards = self.rules.states(self.pieces);
        boards.filter(move |&board| self.goal.fits(board))
    }

    /// As many goals as can be searched without a wait, and whether they are only a sample.
    pub(super) fn goals_to_search(self) -> (Vec<State>, bool) {
        // The sample has at least one goal for each peg, so that it can hold every tower goal of
        // Hanoi.
        let room = (BOARDS_SEARCHED / self.rules.numbers(self.pieces)).max(self.rules.pegs().len());
        let mut goals: Vec<State> = self.goals().collect();
        let is_a_sample = goals.len() > room;
        if is_a_sample {
            Random::new(0, &["goals"]).shuffle(&mut goals);
            goals.truncate(room);
        }
        (goals, is_a_sample)
    }

    pub(super) fn has(self, problem: Problem) -> bool {
        problem.rules() == self.rules
            && problem.pieces() == self.pieces
            && self.goal.fits(problem.goal())
            && self.start.is_none_or(|start| start == problem.start())
    }

    pub(super) fn overlaps(self, other: ProblemKind) -> bool {
        let is_same_puzzle = self.rules == other.rules && self.pieces == other.pieces;
        let have_other_starts = self.start.zip(other.start).is_some_and(|(a, b)| a != b);
        let have_other_goals =
            self.goal != other.goal && self.goal != GoalShape::Any && other.goal != GoalShape::Any;
        is_same_puzzle && !have_other_starts && !have_other_goals
    }
}

impl GoalShape {
    pub(super) fn fits(self, goal: State) -> bool {
        match self {
            GoalShape::Tower => goal.is_tower(),
            GoalShape::Flat => !goal.is_tower(),
            GoalShape::Any => true,
        }
    }
}
