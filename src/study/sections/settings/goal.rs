//! The formats of the settings `show_goal` and `subgoal`, which take `true`, `false` or a word.

use crate::engine::plan::{ShowGoal, Subgoal};
use crate::study::reader::format::{Custom, Format, described};
use crate::study::reader::{Accepts, Node, Parsed};
use crate::study::sections::problem::STATE;

pub const SHOW_GOAL: Custom<ShowGoal> = Custom {
    accepts: Accepts::OneOf(&["true", "false", "preview", "on_request"]),
    read: show_goal,
};

pub const SUBGOAL: Custom<Option<Subgoal>> =
    described("`true`, `false`, or a board such as `AAB`", subgoal);

fn show_goal(node: &Node) -> Parsed<ShowGoal> {
    if let Ok(is_shown) = node.flag() {
        return Ok(ShowGoal::Throughout(is_shown));
    }
    let time = node.keyword().map(ShowGoal::Only);
    time.map_err(|_| {
        "must be true or false, without quotes, or \"preview\" or \"on_request\"".into()
    })
}

fn subgoal(node: &Node) -> Parsed<Option<Subgoal>> {
    match node.flag() {
        Ok(has_one) => Ok(has_one.then_some(Subgoal::LargestDiskHome)),
        Err(_) if node.is_off() => Ok(None),
        Err(_) => Ok(Some(Subgoal::Board(STATE.read(node)?))),
    }
}
