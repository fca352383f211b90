//! Presses that were meant for an earlier page, in a running session.

use crate::engine::measure::DataTable::{Moves, Probes};
use crate::engine::session::{Input, Screen};
use crate::player::geometry::Point;
use crate::player::input::{Named, Signal};
use crate::player::testing::Participant;

const PEG_A: Point = Point::new(170.0, 250.0);
const PEG_C: Point = Point::new(850.0, 250.0);

/// Turns the echo filter on, once the participant has had time to look at the screen.
fn hurried(mut participant: Participant) -> Participant {
    participant.wait(600).filters_echoes = true;
    participant
}

fn click_board(participant: &mut Participant, at: Point) -> &mut Participant {
    let release = Signal::Release {
        at: Some(at),
        dragged: false,
    };
    participant
        .sense(&Signal::Press { at, touch: false })
        .sense(&release)
}

#[test]
fn a_double_press_of_enter_passes_only_one_page() {
    let study = "block = { instructions = ['one', 'two', 'three'] }";
    let mut participant = hurried(Participant::starting(study));
    assert!(participant.enter().wait(120).enter().sees("two"));
    assert!(participant.wait(400).enter().sees("three"));
}

#[test]
fn the_second_half_of_a_double_click_does_not_lift_the_disk_again() {
    let mut participant = hurried(Participant::playing("", "", 2));
    click_board(&mut participant, PEG_A).wait(300);
    click_board(&mut participant, PEG_C).wait(150);
    click_board(&mut participant, PEG_C).wait(600);
    assert_eq!(participant.count_events("pickup"), 1);

    click_board(&mut participant, PEG_C);
    click_board(participant.wait(300), PEG_A);
    assert_eq!(participant.rows(Moves, "to_peg"), ["C", "A"]);
}

#[test]
fn a_response_just_after_a_time_out_is_logged_and_does_not_dismiss_the_result() {
    let settings = "time_limit_s = 1.2\nprobe = { signal = 'flash', every_s = 1, window_ms = 500 }";
    let mut participant = hurried(Participant::playing("", settings, 2));
    participant.wait(700).press(Named::Space);
    assert!(matches!(participant.screen(), Screen::Result { .. }));
    assert_eq!(participant.count_events("key"), 1);
}

#[test]
fn a_doubled_space_does_not_begin_a_trial_with_a_false_alarm() {
    let study = "block = { probe = { every_s = 5 }, trials = { disks = 2 } }";
    let mut participant = hurried(Participant::starting(study));
    participant
        .press(Named::Space)
        .wait(100)
        .press(Named::Space);
    assert_eq!(*participant.screen(), Screen::Board);
    participant.wait(500).press(Named::Space).give(Input::End);
    assert_eq!(participant.rows(Probes, "outcome"), ["false_alarm"]);
}

#[test]
fn a_key_that_the_study_logs_is_never_dropped() {
    let mut participant = hurried(Participant::playing(
        "keys.log = 'x'",
        "time_limit_s = 1",
        2,
    ));
    participant.type_keys("x x").wait(450).type_keys("x x");
    assert_eq!(participant.count_events("key"), 4);
}

#[test]
fn enter_does_not_skip_the_next_question_because_skip_had_the_focus() {
    let mut participant = Participant::starting(
        "block.questions = [{ name = 'a', required = false }, { name = 'b', required = false }]",
    );
    assert!(participant.press(Named::Tab).enter().sees("b"));
    assert!(participant.enter().sees("Please give an answer."));
}
