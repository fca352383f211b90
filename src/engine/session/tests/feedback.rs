//! Tests of feedback on moves, and of resetting the board to its start.

use crate::engine::measure::DataTable::{Moves, Trials};
use crate::engine::session::Input;
use crate::engine::tower::Peg::{A, C};
use crate::testing::Script;

fn showing(script: &Script) -> Option<bool> {
    script.session.trial().unwrap().feedback_showing()
}

#[test]
fn every_legal_move_is_judged_but_one_that_ends_the_trial() {
    let mut script = Script::block(
        "move_feedback = 'always'
         move_limit = 4
         trials = [{ disks = 2 }, { disks = 2 }]",
    );
    assert_eq!(showing(script.moves("AB")), Some(false));
    assert_eq!(showing(script.moves("BC")), Some(true));
    assert_eq!(showing(script.moves("AC")), None);
    script.moves("AB CB").go_on();
    script.moves("AB BA AB BA");
    assert_eq!(
        script.rows(Moves, "feedback_shown").join(" "),
        "1 1  1 0 1 1 1 0"
    );
    assert_eq!(
        script.rows(Trials, "outcome feedback_shown feedback_requests"),
        ["solved,3,", "move_limit,3,"]
    );
}

#[test]
fn a_request_judges_the_last_legal_move_whose_row_waits_for_it() {
    let mut script = Script::block("move_feedback = 'on_request'\n trials = { disks = 2 }");
    script.after(10, Input::Feedback);
    assert_eq!(script.events_of_trial(), "");

    script.moves("AC AC");
    assert_eq!(showing(&script), None);
    assert_eq!(script.scores().settled_rows(Moves), 0);
    assert_eq!(showing(script.after(10, Input::Feedback)), Some(true));
    assert_eq!(script.scores().settled_rows(Moves), 2);

    script.moves("AB CB");
    assert_eq!(script.scores().settled_rows(Moves), 4);
    assert_eq!(script.rows(Moves, "feedback_shown"), ["1", "", "0", "0"]);
    assert_eq!(
        script.rows(Trials, "feedback_shown feedback_requests"),
        ["1,1"]
    );
}

#[test]
fn a_reset_keeps_the_moves_and_the_time_and_puts_back_a_disk_in_hand() {
    let mut script = Script::block(
        "reset = true
         move_limit = 5
         move_feedback = 'on_request'
         trials = { disks = 2 }",
    );
    script.after(100, Input::Reset);
    script.moves("AC AB").after(100, Input::PegKey(C));
    script.after(100, Input::Reset).after(100, Input::Feedback);
    script.moves("AC AB CB");
    assert_eq!(
        script.rows(Moves, "reason resets state_before move_number undo revisit"),
        [
            ",0,AA,1,0,0",
            ",0,CA,2,0,0",
            "interrupted,0,CB,2,,",
            ",1,AA,3,0,1",
            ",0,CA,4,0,1",
            ",0,CB,5,0,0",
        ]
    );
    assert_eq!(
        script.rows(
            Trials,
            "outcome resets moves excess_moves duration_ms feedback_requests"
        ),
        ["solved,1,5,2,2900,0"]
    );
}

#[test]
fn a_board_cannot_be_reset_while_it_is_locked_or_unless_that_is_offered() {
    let mut script = Script::block(
        "lockout_ms = 200
         trials = [{ disks = 1, reset = true }, { disks = 1 }]",
    );
    script.moves("AC").after(199, Input::Reset);
    assert_eq!(script.session.trial().unwrap().state.top(A), None);
    script.after(1, Input::Reset).moves("AB").go_on();
    script.moves("AC").after(500, Input::Reset).moves("CB");
    assert_eq!(
        script.rows(Trials, "outcome resets"),
        ["solved,1", "solved,"]
    );
}
