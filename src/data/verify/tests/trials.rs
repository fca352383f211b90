//! Trials that disobey their settings, and trials or sessions that end without a reason.

use super::{assert_departs, faults_of, first};
use crate::engine::session::Input;
use crate::engine::session::event::{Event, Intervention, Outcome, Status};
use crate::testing::Script;

/// Plays one block that has the keys `used`, and asserts that the log departs from a plan that has
/// the keys `planned`. The first trial's start is given the planned settings, as a program would
/// log them that did not obey them.
#[track_caller]
fn assert_disobeys(planned: &str, used: &str, play: fn(&mut Script), words: &str) {
    let script_of = |keys| Script::block(&format!("trials = [{{ disks = 2 }}]\n{keys}"));
    let honest = script_of(planned).session;
    let mut script = script_of(used);
    play(&mut script);
    let mut records = script.session.records().to_vec();
    records[..honest.records().len()].clone_from_slice(honest.records());
    assert_departs(&honest, &records, words);
}

#[test]
fn a_trial_that_does_not_obey_its_settings_is_a_fault() {
    let solve = |script: &mut Script| _ = script.moves("AC AB CB");
    let wander = |script: &mut Script| _ = script.moves("AB BC CA AB");
    let wait = |script: &mut Script| _ = script.after(9000, Input::Tick);
    let hint = |script: &mut Script| _ = script.after(100, Input::Hint);
    let give_up = |script: &mut Script| _ = script.after(100, Input::GiveUp);
    assert_disobeys("", "hints = true", hint, "the trial offers no hints");
    assert_disobeys("", "give_up = true", give_up, "does not offer to give up");
    assert_disobeys(
        "time_limit_s = 1",
        "",
        solve,
        "should have ended the trial 300 ms before",
    );
    assert_disobeys(
        "time_limit_s = 9",
        "time_limit_s = 1",
        wait,
        "has not reached a time limit",
    );
    assert_disobeys(
        "block_time_limit_s = 1",
        "",
        solve,
        "should have ended the block",
    );
    assert_disobeys(
        "move_limit = 3",
        "",
        wander,
        "should have ended as `move_limit`",
    );
    assert_disobeys(
        "move_limit = 5",
        "move_limit = 3",
        wander,
        "has not reached a move limit",
    );
    assert_disobeys("preview_s = 2", "", solve, "the board is locked");
    assert_disobeys("lockout_ms = 900", "", solve, "the board is locked");
    assert_disobeys(
        "input = 'drag'",
        "",
        solve,
        "does not allow that way of moving",
    );
    assert_disobeys(
        "mode = 'follow'",
        "",
        wander,
        "only moves on a shortest path",
    );
    assert_disobeys(
        "move_feedback = 'always'",
        "",
        solve,
        "has not had the feedback",
    );
    let interrupt = "interrupt = { after_move = 1, page = 'Wait' }";
    assert_disobeys(interrupt, "", solve, "the interruption should have begun");

    let see_probe = |script: &mut Script| _ = script.after(1000, Input::Shown);
    let probe =
        |every_s| format!("probe = {{ every_s = {every_s}, window_ms = 500, signal = 'flash' }}");
    assert_disobeys(
        &probe(2),
        &probe(1),
        see_probe,
        "not the one that the session's seed gives",
    );
    let go_back = |script: &mut Script| _ = script.moves("AC").go_on();
    let longer = "interrupt = { after_move = 1, page = ['Wait', 'More'] }";
    assert_disobeys(
        longer,
        interrupt,
        go_back,
        "calls for page 2 of the interruption",
    );
}

#[test]
fn tries_and_the_demo_after_a_failure_are_counted() {
    let fail_twice = |script: &mut Script| {
        script.after(100, Input::GiveUp).go_on();
        script.after(100, Input::GiveUp).go_on();
    };
    let keys = |more| format!("give_up = true\n{more}");
    assert_disobeys(
        &keys("tries = 2"),
        &keys(""),
        fail_twice,
        "calls for a trial of block",
    );
    assert_disobeys(
        &keys(""),
        &keys("tries = 2"),
        fail_twice,
        "calls for the end of block",
    );
    let demo = keys("demo_after_failure = true");
    assert_disobeys(&demo, &keys(""), fail_twice, "calls for a trial of block");
}

#[test]
fn a_trial_that_is_broken_off_needs_a_reason() {
    let mut script = Script::block("trials = [{ disks = 2 }, { disks = 1 }]");
    script.moves("AC").after(10, Input::Pause);
    script.after(10, Input::Intervene(Intervention::SkipTrial));
    script.after(10, Input::Unpause).go_on().moves("AB").go_on();
    let session = script.session;
    assert!(faults_of(&session, session.records()).is_empty());

    let without = |names: &[&str]| {
        let mut records = session.records().to_vec();
        records.retain(|record| !names.contains(&record.event.name()));
        records
    };
    let ended_as = |outcome| {
        let mut records = without(&["intervention"]);
        let index = first(&records, "trial_end");
        records[index].event = Event::TrialEnd { outcome };
        records
    };
    for (records, words) in [
        (ended_as(Outcome::Skipped), "`skipped`, but no intervention"),
        (ended_as(Outcome::Stopped), "`stopped`, but no intervention"),
        (
            ended_as(Outcome::Unfinished),
            "time limit did not end the block",
        ),
        (ended_as(Outcome::Interrupted), "after the session was left"),
        (without(&["pause", "unpause"]), "only during a pause"),
        (without(&["unpause"]), "trial 2 while the session is paused"),
    ] {
        assert_departs(&session, &records, words);
    }
}

#[test]
fn a_session_that_was_left_cannot_be_marked_as_completed() {
    let mut script = Script::starting("[[block]]\ntrials = [{ disks = 1 }]");
    script.after(100, Input::End);
    let mut records = script.session.records().to_vec();
    let status = Status::Completed;
    records.last_mut().unwrap().event = Event::SessionEnd { status };
    assert_departs(&script.session, &records, "marked as completed");
}
