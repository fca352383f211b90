//! Tests of subgoals, and of goals that are hidden.

use crate::engine::measure::DataTable::{Moves, Trials};
use crate::engine::session::Input;
use crate::engine::tower::Peg::A;
use crate::testing::Script;

fn is_goal_shown(script: &Script) -> bool {
    script.session.trial().unwrap().goal.is_shown
}

#[test]
fn a_subgoal_earns_once_however_often_it_is_reached() {
    let mut script = Script::block(
        "subgoal = true
         reset = true
         points = { subgoal = 5, closer = 1 }
         trials = { disks = 2 }",
    );
    script.moves("AC AB").after(10, Input::Reset);
    assert!(
        script
            .events_of_trial()
            .ends_with("attempt subgoal_reached points reset")
    );
    script.moves("AC AB CB");
    assert_eq!(
        script.rows(Moves, "subgoal_reached points"),
        ["0,1", "1,6", "0,1", "0,1", "0,0"]
    );
    assert_eq!(
        script.rows(Trials, "subgoal subgoal_reached points"),
        ["CB,1,9"]
    );
}

#[test]
fn a_subgoal_can_be_passed_by_and_one_that_is_the_goal_is_reached_with_it() {
    let mut script = Script::block(
        "points = { subgoal = 5, solved = 10 }
         trials = [
             { disks = 2, subgoal = 'BA' },
             { start = 'AA', goal = 'CB', subgoal = true },
         ]",
    );
    script.moves("AC AB CB").go_on().moves("AC AB");
    assert_eq!(
        script.rows(Trials, "subgoal subgoal_reached points"),
        ["BA,0,10", "CB,1,15"]
    );
}

#[test]
fn the_goal_of_a_preview_goes_as_the_board_unlocks_and_costs_no_move() {
    let mut script =
        Script::block("show_goal = 'preview'\n preview_s = 2\n trials = { disks = 1 }");
    script.after(1000, Input::Pause).after(5000, Input::Unpause);
    assert!(is_goal_shown(script.after(999, Input::Tick)));
    assert!(!is_goal_shown(script.after(1, Input::PegKey(A))));
    assert!(!is_goal_shown(script.after(10, Input::ToggleGoal)));
    assert_eq!(script.events_of_trial(), "pause unpause goal_hidden pickup");
}

#[test]
fn looks_at_the_goal_hide_the_board_and_are_timed_without_pauses() {
    let mut script = Script::block(
        "show_goal = 'on_request'
         time_limit_s = 5
         trials = { disks = 2 }",
    );
    assert!(!is_goal_shown(&script));
    script
        .after(100, Input::ToggleGoal)
        .after(400, Input::ToggleGoal);
    script
        .after(100, Input::ToggleGoal)
        .after(100, Input::Pause);
    // A peg's key only brings the board back.
    script
        .after(9000, Input::Unpause)
        .after(200, Input::PegKey(A));
    script.moves("AC");
    script
        .after(100, Input::PegKey(A))
        .after(100, Input::ToggleGoal);
    script.after(9000, Input::Tick);
    assert_eq!(
        script.rows(Moves, "reason goal_looks goal_look_ms"),
        [",2,700", "interrupted,0,0"]
    );
    // The last look runs from 1600 to the time limit.
    assert_eq!(
        script.rows(Trials, "outcome goal_looks goal_look_ms"),
        ["time_limit,3,4100"]
    );
}
