//! The settings `show_goal` and `subgoal`.

use serde::{Deserialize, Serialize};

use crate::base::keyword::keyword_enum;
use crate::engine::tower::{Problem, State};

/// Whether the picture of the goal is shown. It is stored as a session file writes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ShowGoal {
    Throughout(bool),
    Only(GoalTime),
}

keyword_enum! {
    /// When a goal is shown that is otherwise hidden.
    GoalTime { Preview, OnRequest }
}

/// A board to reach on the way to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subgoal {
    /// The first on a shortest path with the largest misplaced disk home, or London's lowest ball.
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
