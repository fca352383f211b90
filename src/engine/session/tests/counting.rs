//! Tests of counting trials, in which the participant says how many moves a problem needs.

use super::COMPLETED;
use crate::engine::measure::DataTable::{Moves, Summary, Trials};
use crate::engine::session::{Input, Screen};
use crate::testing::{Script, answer};

#[test]
fn a_count_is_judged_by_the_minimum_and_enters_no_score_of_moves() {
    let mut script = Script::block(
        "mode = 'count'
         time_limit_s = 10
         points = 3
         trials = [{ disks = 2 }, { disks = 2 }, { disks = 3 }, { disks = 2 }, { disks = 1 }]",
    );
    script.moves("AB");
    script.after(500, Input::Count(3)).go_on();
    script.after(2000, Input::Count(4)).go_on();
    script.after(1000, Input::Pause).after(9000, Input::Unpause);
    script.after(5000, Input::Count(7)).go_on();
    script.after(10_000, Input::Count(3)).go_on();
    script.after(100, Input::End);
    assert!(script.rows(Moves, "attempt").is_empty());
    assert_eq!(
        script.rows(
            Trials,
            "outcome count_answer count_correct count_ms passed solved points"
        ),
        [
            "answered,3,1,1000,1,,3",
            "answered,4,0,2000,0,,0",
            "answered,7,1,6000,1,,3",
            "time_limit,,0,,0,,0",
            "interrupted,,,,,,0",
        ]
    );
    let columns = "trials points count_trials count_accuracy mean_count_ms \
                   count_accuracy_1 count_accuracy_3 count_accuracy_7";
    assert_eq!(
        script.rows(Summary, columns),
        ["0,6,4,0.5,3000,,0.333333,1"]
    );
}

#[test]
fn counts_have_tries_and_stopping_rules_and_wait_for_the_preview() {
    let mut script = Script::block(
        "mode = 'count'
         preview_s = 1
         tries = 2
         stop_after_failures = 1
         repeat = 5
         trials = { disks = 2 }",
    );
    script.after(999, Input::Count(3));
    assert_eq!(script.session.screen(), &Screen::Count);
    for moves in [2, 3, 4, 5] {
        script.after(1000, Input::Count(moves)).go_on();
    }
    assert_eq!(
        script.rows(Trials, "try_number passed"),
        ["1,0", "2,1", "1,0", "2,0"]
    );
    assert_eq!(script.session.screen(), COMPLETED);
}

#[test]
fn a_count_whose_log_is_cut_before_its_end_stands_and_is_not_asked_again() {
    let mut script = Script::block("mode = 'count'\n trials = { disks = 2 }");
    script.after(800, Input::Count(3));
    let mut records = script.session.records().to_vec();
    let end = records.pop().unwrap();
    script.resume_from(records, end.timestamp).go_on();
    assert_eq!(script.rows(Trials, "outcome count_ms"), ["answered,800"]);
    assert_eq!(script.session.screen(), COMPLETED);
}

#[test]
fn a_question_gives_way_to_a_column_of_accuracy() {
    let mut script = Script::starting(
        "field = { name = 'count_accuracy_1' }
         block = { mode = 'count', trials = { disks = 1 } }",
    );
    script.after(10, answer("own")).go_on();
    script.after(10, Input::Count(1));
    assert_eq!(
        script.rows(Summary, "field_count_accuracy_1 count_accuracy_1"),
        ["own,1"]
    );
}
