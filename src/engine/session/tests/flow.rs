//! Tests of the order of screens, also across a resume or a computer's sleep.

use super::COMPLETED;
use crate::base::time::Micros;
use crate::data::simulate;
use crate::engine::measure::DataTable::{Moves, Summary, Trials};
use crate::engine::session::{Input, Screen};
use crate::study::{Protocol, templates};
use crate::testing::{Script, start};

#[test]
fn every_shipped_file_plays_to_its_end() {
    for template in templates::ALL.iter() {
        for participant in ["a", "b", "c"] {
            let mut session = start(&Protocol::built_in(template).unwrap(), participant);
            simulate::play(&mut session);
            assert_eq!(session.screen(), COMPLETED, "{}", template.name);
            let scores = Script { session, now: 0 }.scores();
            let mut trials = scores.trials.iter();
            let has_score = trials.any(|trial| trial.is_scored() || trial.is_scored_count());
            assert!(has_score, "{}", template.name);
        }
    }
}

#[test]
fn the_participant_chooses_disks_and_whether_to_go_again() {
    let mut script = Script::block(
        "repeat = 'ask'
         trials = [{ choose_disks = [1, 2] }]",
    );
    script.after(0, Input::Choose(3));
    assert_eq!(script.session.screen(), &Screen::Choose(1, 2));

    script.after(0, Input::Choose(1)).go_on();
    script.moves("AB").go_on();
    script.after(0, Input::Again(true));

    script.after(0, Input::Choose(2)).go_on();
    script.moves("AC AB CB").go_on();
    script.after(0, Input::Again(false));
    assert_eq!(script.rows(Trials, "repetition disks"), ["1,1", "2,2"]);
    assert_eq!(script.session.screen(), COMPLETED);
}

#[test]
fn a_wall_clock_that_went_back_during_sleep_alters_no_duration() {
    let mut script = Script::block("trials = [{ disks = 1 }]");
    let wake = Input::Wake {
        gap: Micros::ms(9000),
        now: "2026-03-01T03:00:00-05:00".parse().unwrap(),
    };
    script.after(100, wake);
    script.after(400, Input::Unpause);
    script.moves("AB").go_on();
    assert_eq!(
        script.rows(Moves, "latency_ms paused_ms timestamp"),
        ["1000,400,2026-03-01T03:00:00.900000-05:00"]
    );
    assert_eq!(script.rows(Summary, "suspends duration_ms"), ["1,1000"]);
}

#[test]
fn instructions_have_their_placeholders_filled() {
    let study = "
        [[block]]
        instructions = '{participant}: {minimum} of {move_limit}'
        move_limit_factor = 1.5
        trials = [{ disks = 3 }]";
    assert_eq!(Script::starting(study).page(), "P1: 7 of 11");
}

#[test]
fn a_key_that_comes_too_late_does_not_dismiss_the_next_screen() {
    let mut script = Script::file(
        "[[block]]
         block_time_limit_s = 1
         trials = { disks = 1 }

         [[block]]
         instructions = 'Next'
         trials = { disks = 1 }",
    );
    script.moves("AB");
    script.after(501, Input::Continue);
    assert_eq!(script.page(), "Next");
}

#[test]
fn a_resume_repeats_the_instructions_only_while_trials_are_left() {
    let mut script = Script::block(
        "instructions = 'Read me'
         trials = [{ disks = 1 }, { disks = 1 }]
         questions = { name = 'q' }",
    );
    script.moves("AB").resume_after(1000);
    assert_eq!(script.page(), "Read me");

    script.go_on().moves("AB");
    for cut in ["before the block's end", "at its question"] {
        script.resume_after(1000);
        assert!(
            matches!(script.session.screen(), Screen::Question(_)),
            "{cut}"
        );
    }
}
