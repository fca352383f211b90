//! Tests of pages, blocks with no trials, consent and the debrief.

use crate::engine::measure::DataTable::{Pages, Summary, Trials};
use crate::engine::session::event::Status;
use crate::engine::session::{Input, Screen};
use crate::testing::{Script, answer};

const WITH_DEBRIEF: &str = "
    debrief = ['Thanks, {participant}', 'Bye']
    block = { instructions = '', trials = { disks = 1 } }";

#[test]
fn each_stay_on_a_page_is_timed_without_its_pauses() {
    let mut script = Script::starting("block = { instructions = ['one', 'two'] }");
    assert_eq!(script.after(5, Input::Back).page(), "one");
    assert_eq!(script.after(95, Input::Continue).page(), "two");
    assert_eq!(script.after(200, Input::Back).page(), "one");
    script.after(100, Input::Pause).after(5000, Input::Unpause);
    script
        .after(200, Input::Continue)
        .after(400, Input::Continue);
    assert_eq!(
        script.rows(Pages, "block kind page shown_ms exit"),
        [
            "block1,instructions,1,100,continue",
            "block1,instructions,2,200,back",
            "block1,instructions,1,300,continue",
            "block1,instructions,2,400,continue",
        ]
    );
    assert_eq!(script.rows(Summary, "status trials"), ["completed,0"]);
}

#[test]
fn a_page_has_its_least_time_once_and_its_most_every_time() {
    let mut script = Script::starting(
        "block = { instructions = [{ text = 'one', min_s = 1, max_s = 2 }, 'two'] }",
    );
    assert_eq!(script.after(999, Input::Continue).page(), "one");
    assert_eq!(script.after(1, Input::Continue).page(), "two");
    assert_eq!(
        script
            .after(10, Input::Back)
            .after(10, Input::Continue)
            .page(),
        "two"
    );
    script.after(10, Input::Back);
    assert_eq!(
        script.after(2050, Input::Continue).page(),
        "two",
        "it came too late"
    );
    assert_eq!(script.rows(Pages, "shown_ms exit")[4], "2000,time_limit");
}

#[test]
fn a_trials_pages_end_with_its_blocks_time() {
    let mut script = Script::starting(
        "[[block]]
         instructions = ''
         block_time_limit_s = 3
         trials = { disks = 1, instructions = [{ text = 'one', max_s = 1 }, 'two'] }",
    );
    script.after(9000, Input::Tick);
    assert_eq!(
        script.rows(Pages, "trial kind shown_ms exit"),
        [
            "1,trial_instructions,1000,time_limit",
            "1,trial_instructions,2000,ended"
        ]
    );
}

#[test]
fn the_rules_wait_for_the_first_block_that_has_trials() {
    let mut script = Script::starting(
        "block = [
             { questions = { name = 'q' } },
             { trials = { disks = 1 } },
             { trials = { disks = 1 } },
         ]",
    );
    assert!(
        script
            .after(0, answer("3"))
            .page()
            .contains("Tower of Hanoi")
    );
    script.go_on().moves("AB").after(0, Input::Continue);
    assert!(matches!(script.session.screen(), Screen::Onset(_)));
    script.go_on().moves("AB").go_on();
    assert_eq!(script.rows(Trials, "block_position"), ["2", "3"]);
}

#[test]
fn somebody_who_leaves_early_is_debriefed_and_can_still_be_resumed() {
    let mut script = Script::file(WITH_DEBRIEF);
    script.after(10, Input::Pause).after(10, Input::Leave);
    assert!(!script.session.is_paused());
    assert_eq!(script.page(), "Thanks, P1");
    script.go_on();
    assert_eq!(*script.session.screen(), Screen::Ended(Status::Interrupted));

    script.resume_after(1000).go_on().moves("AB").go_on();
    assert_eq!(script.rows(Trials, "outcome"), ["solved"]);
    assert_eq!(script.rows(Pages, "kind"), ["debrief"; 4]);
    assert_eq!(script.rows(Summary, "status"), ["completed"]);
}

#[test]
fn leaving_the_debrief_changes_nothing_about_how_the_session_ended() {
    for way_out in [Input::Leave, Input::End] {
        let mut finished = Script::file(WITH_DEBRIEF);
        finished
            .moves("AB")
            .after(0, Input::Continue)
            .after(7, way_out.clone());
        assert_eq!(*finished.session.screen(), Screen::Ended(Status::Completed));
        assert_eq!(finished.rows(Pages, "shown_ms exit"), ["7,ended"]);

        let mut left = Script::file(WITH_DEBRIEF);
        left.after(0, Input::Leave).after(7, way_out);
        assert_eq!(*left.session.screen(), Screen::Ended(Status::Interrupted));
    }
    let mut signalled = Script::file(WITH_DEBRIEF);
    assert!(signalled.after(0, Input::End).session.is_over());
}

#[test]
fn a_session_cut_in_its_debrief_resumes_there() {
    let mut script = Script::file(WITH_DEBRIEF);
    script
        .moves("AB")
        .after(0, Input::Continue)
        .after(0, Input::Continue);
    assert_eq!(script.resume_after(1000).page(), "Thanks, P1");
}

#[test]
fn the_debrief_shows_the_score_of_the_summary_after_a_resume_too() {
    let mut script = Script::file(
        "debrief = '{optimal} and {solved} of {problems}, for {points}'
         settings = { points.solved = 10, give_up = true }
         block = [
             { instructions = '', practice = true, trials.disks = 1 },
             { instructions = '', tries = 2, trials = [{ disks = 1 }, { disks = 1 }, { disks = 2 }] },
         ]",
    );
    script.moves("AB").go_on();
    script.after(0, Input::GiveUp).go_on().moves("AB").go_on();
    script
        .moves("AC")
        .resume_after(1000)
        .go_on()
        .moves("CB")
        .go_on();
    script.after(0, Input::GiveUp).go_on();
    script.after(0, Input::GiveUp).after(0, Input::Continue);
    assert_eq!(script.page(), "1 and 2 of 3, for 20");
    assert_eq!(script.resume_after(1000).page(), "1 and 2 of 3, for 20");
    script.go_on();
    let columns = "problems_optimal problems_solved problems points";
    assert_eq!(script.rows(Summary, columns), ["1,2,3,20"]);
    assert_eq!(script.session.final_score(), None);
}
