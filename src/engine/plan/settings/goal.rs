//! The settings `show_goal` and `subgoal`.

use serde::{Deserialize, Serialize};

use crate::base::keyword::keyword_enum;
use crate::engine::tower::{Problem, State};

/// When the picture of the goal is shown. A plan stores the value as a session file writes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ShowGoal {
    Throughout(bool),
    Only(GoalTime),
}

keyword_enum! {
    /// The times at which an otherwise hidden goal is shown.
    GoalTime { Preview, OnRequest }
}

/// A board to reach on the way to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subgoal {
    /// The first board on a shortest path at which the largest misplaced disk is in its goal
    /// position. In London, the lowest misplaced ball takes that disk's role.
    LargestDiskHome,
    Board(State),
}

impl ShowGoal {
    pub const IN_PREVIEW: ShowGoal = ShowGoal::Only(GoalTime::Preview);
    pub const ON_REQUEST: ShowGoal = ShowGoal::Only(GoalTime::OnRequest);
}

impl Subgoal {
    pub fn of(self, problem: Problem) -> State {
        match self {
            Subgoal::LargestDiskHome => problem.structure().subgoal,
            Subgoal::Board(state) => state,
        }
    }
}
