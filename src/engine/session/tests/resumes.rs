//! Tests that an interrupted trial continues from where it was.

use crate::base::time::Micros;
use crate::engine::measure::DataTable::{Moves, Pages, Summary, Trials};
use crate::engine::session::event::{Event, Intervention};
use crate::engine::session::{Input, Screen, Session};
use crate::testing::{Script, noon};

const TWO_DISKS: &str = "trials = { disks = 2 }";

/// Resumes a session that was killed at this time on its clock.
fn resume_after_kill_at(script: &mut Script, milliseconds: i64) -> &mut Script {
    let cut = &script.session;
    script.session = Session::resume(
        cut.plan().clone(),
        cut.header().clone(),
        "P1".into(),
        cut.records().to_vec(),
        Micros::ms(milliseconds),
        noon(),
    );
    script.now = milliseconds;
    script
}

#[test]
fn wasted_moves_and_violations_outlast_a_kill_and_an_early_end() {
    for is_ended_first in [false, true] {
        let mut script = Script::block(TWO_DISKS);
        script.moves("AB AB BA");
        if is_ended_first {
            script.after(0, Input::Pause).after(0, Input::Leave);
        }
        script.resume_after(60_000).go_on();
        script.moves("AC AB CB").go_on();
        assert_eq!(
            script.rows(
                Trials,
                "trial resumed resumes outcome moves violations optimal"
            ),
            ["1,0,1,solved,5,1,0"]
        );
        assert_eq!(script.rows(Summary, "problems problems_optimal"), ["1,0"]);
    }
}

#[test]
fn the_gap_is_logged_and_is_a_pause_in_no_score_of_time() {
    let mut script = Script::block(TWO_DISKS);
    script.moves("AC A"); // which ends at 800 ms, with a disk in hand
    script.resume_after(60_000);
    script.after(4000, Input::Continue).go_on().moves("AB CB");
    assert_eq!(
        script.rows(Moves, "reason paused_ms free_latency_ms"),
        [",0,500", "interrupted,0,", ",4000,", ",0,500"]
    );
    assert_eq!(script.rows(Trials, "duration_ms paused_ms"), ["1800,4000"]);
    assert_eq!(
        script.rows(Moves, "timestamp")[2],
        "2026-03-01T12:01:05.300000+01:00"
    );
    let mut records = script.session.records().iter();
    let gap = records.find_map(|record| match record.event {
        Event::Resume { gap_ms, .. } => Some(gap_ms),
        _ => None,
    });
    assert_eq!(gap, Some(Micros::ms(60_000)));
}

#[test]
fn no_time_across_a_cut_is_scored_even_if_the_board_is_back_at_once() {
    let mut script = Script::block(TWO_DISKS);
    script.resume_after(1000).go_on().moves("AC");
    script.resume_after(1000).go_on().moves("AB CB").go_on();
    assert_eq!(script.rows(Moves, "free_latency_ms"), ["", "", "500"]);
    assert_eq!(script.rows(Trials, "free_first_move_ms resumes"), [",2"]);
    assert_eq!(script.rows(Summary, "mean_first_move_ms"), [""]);
}

#[test]
fn the_time_used_counts_up_to_the_kill_and_the_limit_runs_on_from_there() {
    let mut script = Script::block("time_limit_s = 10\n trials = { disks = 2 }");
    script.moves("AC");
    resume_after_kill_at(&mut script, 7000);
    script.after(30_000, Input::Continue).go_on();
    script.after(2999, Input::Tick);
    assert_eq!(*script.session.screen(), Screen::Board);
    script.after(1, Input::Tick);
    assert_eq!(
        script.rows(Trials, "outcome duration_ms"),
        ["time_limit,10000"]
    );
}

#[test]
fn a_preview_is_not_given_again() {
    let mut script = Script::block("preview_s = 5\n trials = { disks = 1 }");
    resume_after_kill_at(&mut script, 6000).go_on().moves("AB");
    assert_eq!(script.rows(Trials, "outcome preview_ms"), ["solved,5000"]);
}

#[test]
fn a_count_goes_on_under_its_own_number_after_its_own_instructions() {
    let mut script =
        Script::block("trials = { disks = 2, mode = 'count', instructions = 'Count' }");
    script.resume_after(1000).go_on();
    assert_eq!(*script.session.screen(), Screen::Count);
    script.after(900, Input::Count(3)).go_on();
    assert_eq!(script.rows(Trials, "trial count_correct"), ["1,1"]);
    assert_eq!(script.rows(Summary, "mean_count_ms"), [""]);
    let mut pages = script.rows(Pages, "kind trial");
    pages.retain(|page| page.starts_with("trial_instructions"));
    assert_eq!(pages, ["trial_instructions,1"; 2]);
}

#[test]
fn a_cut_trial_that_is_then_skipped_gives_way_to_the_next_problem() {
    let mut script =
        Script::block("trials = [{ disks = 2, instructions = 'Hard' }, { disks = 1 }]");
    script
        .moves("AC")
        .resume_after(1000)
        .after(0, Input::Continue);
    assert_eq!(script.page(), "Hard");
    script.after(0, Input::Pause);
    script.after(0, Input::Intervene(Intervention::SkipTrial));
    script.after(0, Input::Unpause).go_on().moves("AB");
    assert_eq!(
        script.rows(Trials, "trial disks outcome"),
        ["1,2,interrupted", "2,1,solved"]
    );
}
