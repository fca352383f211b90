//! Tests of quizzes, which check that the instructions were understood.

use crate::engine::measure::DataTable::{Answers, Summary};
use crate::engine::session::{Input, Screen};
use crate::testing::{Script, answer};

fn at_quiz() -> Script {
    Script::block(
        "name = 'b'
         instructions = 'Read me'
         quiz_tries = 2
         quiz = [
             { name = 'a', choices = ['yes', 'no'], correct = 'no' },
             { name = 'b', type = 'text', correct = 'Peg' },
         ]
         trials = [{ disks = 1 }, { disks = 1 }]",
    )
}

#[test]
fn a_wrong_answer_brings_the_instructions_and_the_whole_quiz_again() {
    let mut script = at_quiz();
    script.after(10, answer("yes")).after(20, answer("peg"));
    assert!(script.page().starts_with("Not every answer was right."));
    assert_eq!(script.after(0, Input::Continue).page(), "Read me");
    script
        .go_on()
        .after(30, answer("no"))
        .after(40, answer("PEG"));
    assert!(matches!(script.session.screen(), Screen::Onset(_)));
    assert_eq!(
        script.rows(Answers, "block question quiz_try text correct latency_ms"),
        [
            "b,b_a,1,yes,0,10",
            "b,b_b,1,peg,1,20",
            "b,b_a,2,no,1,30",
            "b,b_b,2,PEG,1,40"
        ]
    );
    assert_eq!(script.rows(Summary, "quizzes_failed b_a"), ["0,no"]);
}

#[test]
fn after_the_last_try_the_session_goes_on_and_the_failure_is_recorded() {
    let mut script = at_quiz();
    for _ in 0..2 {
        script
            .after(0, answer("no"))
            .after(0, answer("pole"))
            .go_on();
    }
    assert_eq!(*script.session.screen(), Screen::Board);
    assert_eq!(script.rows(Summary, "quizzes_failed"), ["1"]);
}

#[test]
fn a_resume_repeats_the_instructions_but_gives_no_further_try() {
    let mut script = at_quiz();
    script.after(0, answer("yes"));
    assert_eq!(script.resume_after(1000).page(), "Read me");
    assert_eq!(script.go_on().question(), "b_b");

    script.after(0, answer("peg"));
    assert_eq!(script.resume_after(1000).page(), "Read me");
    assert_eq!(script.after(0, Input::Continue).question(), "b_a");

    script
        .after(0, answer("yes"))
        .after(0, answer("peg"))
        .go_on()
        .moves("AB");
    assert_eq!(script.resume_after(1000).page(), "Read me");
    assert_eq!(*script.go_on().session.screen(), Screen::Board);
    assert_eq!(script.rows(Answers, "quiz_try"), ["1", "1", "2", "2"]);
}
