//! The settings `show_goal` and `subgoal`. Each is yes, no, or something more.

use serde::{Deserialize, Serialize};

use super::problem::STATE;
use crate::base::keyword::keyword_enum;
use crate::engine::tower::{Problem, State};
use crate::study::reader::format::{Accepts, Custom, Format, described};
use crate::study::reader::{Node, Reading};

pub const SHOW_GOAL: Custom<ShowGoal> = Custom {
    accepts: Accepts::OneOf(&["true", "false", "preview", "on_request"]),
    read: show_goal,
};

pub const SUBGOAL: Custom<Option<Subgoal>> =
    described("`true`, `false`, or a board such as `AAB`", subgoal);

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

fn show_goal(node: &Node) -> Reading<ShowGoal> {
    if let Ok(is_shown) = node.flag() {
        return Ok(ShowGoal::Throughout(is_shown));
    }
    let time = node.keyword().map(ShowGoal::Only);
    time.map_err(|_| {
        "must be true or false, without quotes, or \"preview\" or \"on_request\"".into()
    })
}

fn subgoal(node: &Node) -> Reading<Option<Subgoal>> {
    match node.flag() {
        Ok(has_one) => Ok(has_one.then_some(Subgoal::LargestDiskHome)),
        Err(_) if node.is_off() => Ok(None),
        Err(_) => Ok(Some(Subgoal::Board(STATE.read(node)?))),
    }
}
