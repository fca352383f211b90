//! Tests of limits, tries and stopping rules, each at its boundary.

use super::COMPLETED;
use crate::base::time::Micros;
use crate::engine::measure::DataTable::{Moves, Summary, Trials};
use crate::engine::plan::{Mode, ShowGoal};
use crate::engine::session::event::Method;
use crate::engine::session::{Input, Screen};
use crate::engine::tower::Peg::{A, B};
use crate::testing::Script;

#[test]
fn the_goal_on_the_last_allowed_move_is_solved() {
    let mut script = Script::block(
        "move_limit = 3
         trials = [{ disks = 2 }, { disks = 2 }]",
    );
    script.moves("AC AB CB").go_on();
    script.moves("AB AC BC AB");
    assert_eq!(
        script.rows(Trials, "outcome solved moves"),
        ["solved,1,3", "move_limit,0,3"]
    );
}

#[test]
fn a_violation_can_use_up_the_last_move() {
    let mut script = Script::block(
        "move_limit_factor = 1.0
         violations_count = true
         trials = [{ disks = 2 }]",
    );
    script.moves("AC AC AB");
    assert_eq!(
        script.rows(Trials, "outcome moves violations"),
        ["move_limit,2,1"]
    );
}

#[test]
fn time_runs_out_at_its_exact_deadline_with_a_disk_in_hand() {
    let mut script = Script::block(
        "time_limit_s = 2
         trials = [{ disks = 1 }, { disks = 1 }]",
    );
    script.after(1500, Input::PegKey(A));
    script.after(700, Input::PegKey(B)).go_on();
    script.after(1500, Input::PegKey(A));
    script.after(499, Input::PegKey(B));
    assert_eq!(
        script.rows(Moves, "outcome reason drop_ms"),
        ["cancelled,interrupted,2000", "legal,,1999"]
    );
    assert_eq!(
        script.rows(Trials, "outcome duration_ms"),
        ["time_limit,2000", "solved,1999"]
    );
}

#[test]
fn a_pause_and_a_preview_are_no_part_of_the_time_limit() {
    let mut script = Script::block(
        "time_limit_s = 2
         preview_s = 1
         trials = [{ disks = 2 }]",
    );
    script.after(999, Input::PegKey(A));
    script.after(501, Input::Pause);
    script.moves("AB");
    script.after(59_500, Input::Unpause);
    script.moves("AC");
    assert_eq!(script.session.deadline(), Some(Micros::ms(63_000)));

    script.after(5000, Input::Tick);
    let move_columns = "reason latency_ms locked_ms paused_ms free_latency_ms";
    assert_eq!(
        script.rows(Moves, move_columns),
        ["locked,999,999,0,", ",61001,1,60000,"]
    );
    let trial_columns = "outcome duration_ms preview_ms paused_ms first_move_ms";
    assert_eq!(
        script.rows(Trials, trial_columns),
        ["time_limit,3000,1000,60000,1800"]
    );
}

#[test]
fn a_lockout_ends_on_time_and_is_left_out_of_the_scores() {
    let mut script = Script::block(
        "lockout_ms = 1000
         trials = [{ disks = 2 }]",
    );
    script.moves("AC");
    script.after(999, Input::PegKey(A));
    script.after(1, Input::PegKey(A));
    script.after(200, Input::PegKey(B));
    assert_eq!(
        script.rows(Moves, "reason legal_latency_ms free_latency_ms"),
        [",500,500", "locked,,", ",1200,200"]
    );
}

#[test]
fn a_failed_problem_comes_again_and_is_then_demonstrated() {
    let mut script = Script::block(
        "pass = 'optimal'
         tries = 2
         demo_after_failure = true
         trials = [{ disks = 1 }, { disks = 1, name = 'next' }]",
    );
    script.moves("AC CB").go_on();
    script.moves("AC CB").go_on();
    script.after(100, Input::Step(Method::Keys)).go_on();
    script.moves("AB").go_on();
    assert_eq!(
        script.rows(Trials, "trial problem try_number mode passed"),
        [
            "1,A_B,1,play,0",
            "2,A_B,2,play,0",
            "3,A_B,2,demo,",
            "4,next,1,play,1",
        ]
    );
    assert_eq!(
        script.rows(Summary, "trials problems problems_solved problems_optimal"),
        ["3,2,2,1"]
    );
}

#[test]
fn failures_stop_a_block_only_in_a_row_and_not_when_exempt() {
    let mut script = Script::block(
        "move_limit = 1
         stop_after_failures = 2
         trials = [
             { disks = 1, exempt = true },
             { disks = 1 }, { disks = 1 }, { disks = 1 },
             { disks = 1 }, { disks = 1 }, { disks = 1 },
         ]",
    );
    let fail = "AC";
    let pass = "AB";
    for moves in [fail, fail, pass, fail, fail] {
        assert_eq!(script.session.screen(), &Screen::Board);
        script.moves(moves).go_on();
    }
    assert_eq!(script.session.screen(), COMPLETED);
}

#[test]
fn the_criterion_takes_passes_in_a_row() {
    let mut script = Script::block(
        "pass = 'optimal'
         until_passes = 2
         repeat = 9
         trials = [{ disks = 1 }]",
    );
    for moves in ["AB", "AC CB", "AB", "AB"] {
        script.moves(moves).go_on();
    }
    assert_eq!(
        script.rows(Trials, "repetition passed"),
        ["1,1", "2,0", "3,1", "4,1"]
    );
    assert_eq!(script.session.screen(), COMPLETED);
}

#[test]
fn hints_and_giving_up_work_only_where_they_are_offered() {
    let mut script =
        Script::block("trials = [{ disks = 1 }, { disks = 2, hints = true, give_up = true }]");
    script.after(10, Input::Hint);
    script.after(10, Input::GiveUp);
    script.moves("AB").go_on();

    script.after(10, Input::Hint);
    script.after(10, Input::Hint);
    script.moves("AC");
    script.after(10, Input::Hint);
    script.after(10, Input::GiveUp);
    assert_eq!(
        script.rows(Trials, "outcome solved hints"),
        ["solved,1,0", "gave_up,0,2"]
    );
    assert_eq!(script.rows(Moves, "hinted"), ["0", "1"]);
}

#[test]
fn a_locked_board_cannot_be_given_up_and_leaving_the_last_rest_completes() {
    let mut script = Script::block(
        "give_up = true
         preview_s = 1
         rest_s = 9
         trials = { disks = 1 }",
    );
    script.after(999, Input::GiveUp);
    script.after(1, Input::GiveUp).go_on();
    script.after(10, Input::End);
    assert_eq!(script.rows(Trials, "outcome duration_ms"), ["gave_up,1000"]);
    assert_eq!(script.session.screen(), COMPLETED);
}

#[test]
fn the_demo_after_a_failure_hides_what_the_trial_hid() {
    let mut script = Script::block(
        "show_goal = false
         show_minimum = false
         show_moves = false
         give_up = true
         demo_after_failure = true
         trials = { disks = 2 }",
    );
    script.after(500, Input::GiveUp).go_on();
    let demo = &script.session.trial().unwrap().shown.settings;
    assert_eq!(demo.mode, Mode::Demo);
    assert_eq!(demo.show_goal, ShowGoal::Throughout(false));
    assert!(!demo.show_minimum);
    assert!(!demo.show_moves);
}
