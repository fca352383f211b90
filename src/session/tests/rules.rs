//! Limits, tries and stopping rules, each at its edge.

use crate::drive::simulate;
use crate::measure::DataTable::{Moves, Summary, Trials};
use crate::protocol::{Protocol, templates};
use crate::puzzle::Peg::{A, B};
use crate::session::event::{Event, Method, Status};
use crate::session::{Input, Screen, Session};
use crate::testing::{Script, noon, start};
use crate::time::Micros;

const COMPLETED: &Screen = &Screen::Ended(Status::Completed);

#[test]
fn every_shipped_file_plays_to_its_end() {
    for (template, participant) in templates::ALL
        .iter()
        .flat_map(|template| ["a", "b", "c"].map(|id| (template, id)))
    {
        let mut session = start(&Protocol::built_in(template).unwrap(), participant);
        simulate::play(&mut session);
        assert_eq!(session.screen(), COMPLETED, "{}", template.name);
        assert!(
            Script { session, now: 0 }.scores().scored().count() > 0,
            "{}",
            template.name
        );
    }
}

#[test]
fn the_goal_on_the_last_allowed_move_is_solved() {
    let mut script = Script::block("move_limit = 3\ntrials = [{ disks = 2 }, { disks = 2 }]");
    script.moves("AC AB CB").go_on().moves("AB AC BC AB");
    assert_eq!(
        script.rows(Trials, "outcome solved moves"),
        ["solved,1,3", "move_limit,0,3"]
    );
}

#[test]
fn a_violation_can_use_up_the_last_move() {
    let mut script =
        Script::block("move_limit_factor = 1.0\nviolations_count = true\ntrials = [{ disks = 2 }]");
    assert_eq!(
        script
            .moves("AC AC AB")
            .rows(Trials, "outcome moves violations"),
        ["move_limit,2,1"]
    );
}

#[test]
fn time_runs_out_at_its_exact_deadline_with_a_disk_in_hand() {
    let mut script = Script::block("time_limit_s = 2\ntrials = [{ disks = 1 }, { disks = 1 }]");
    script
        .after(1500, Input::PegKey(A))
        .after(700, Input::PegKey(B))
        .go_on()
        .after(1500, Input::PegKey(A))
        .after(499, Input::PegKey(B));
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
    let mut script = Script::block("time_limit_s = 2\npreview_s = 1\ntrials = [{ disks = 2 }]");
    script
        .after(999, Input::PegKey(A))
        .after(501, Input::Pause)
        .moves("AB")
        .after(59_500, Input::Unpause)
        .moves("AC");
    assert_eq!(script.session.deadline(), Some(Micros::ms(63_000)));
    script.after(5000, Input::Tick);
    let latencies = script.rows(
        Moves,
        "reason latency_ms locked_ms paused_ms free_latency_ms",
    );
    assert_eq!(latencies, ["locked,999,999,0,", ",61001,1,60000,"]);
    assert_eq!(
        script.rows(
            Trials,
            "outcome duration_ms preview_ms paused_ms first_move_ms"
        ),
        ["time_limit,3000,1000,60000,1800"]
    );
}

#[test]
fn a_lockout_ends_on_time_and_is_left_out_of_the_scores() {
    let mut script = Script::block("lockout_ms = 1000\ntrials = [{ disks = 2 }]");
    script
        .moves("AC")
        .after(999, Input::PegKey(A))
        .after(1, Input::PegKey(A))
        .after(200, Input::PegKey(B));
    assert_eq!(
        script.rows(Moves, "reason legal_latency_ms free_latency_ms"),
        [",500,500", "locked,,", ",1200,200"]
    );
}

#[test]
fn a_failed_problem_comes_again_and_is_then_demonstrated() {
    let mut script = Script::block(
        "pass = 'optimal'\ntries = 2\ndemo_after_failure = true\ntrials = [{ disks = 1 }, { disks = 1, name = 'next' }]",
    );
    script
        .moves("AC CB")
        .go_on()
        .moves("AC CB")
        .go_on()
        .after(100, Input::Step(Method::Keys))
        .go_on()
        .moves("AB")
        .go_on();
    let expected = [
        "1,A_B,1,play,0",
        "2,A_B,2,play,0",
        "3,A_B,2,demo,",
        "4,next,1,play,1",
    ];
    assert_eq!(
        script.rows(Trials, "trial problem try_number mode passed"),
        expected
    );
    assert_eq!(
        script.rows(Summary, "trials problems problems_solved problems_optimal"),
        ["3,2,2,1"]
    );
}

#[test]
fn failures_stop_a_block_only_in_a_row_and_not_when_exempt() {
    let trials = "{ disks = 1, exempt = true }".to_owned() + &", { disks = 1 }".repeat(6);
    let mut script = Script::block(&format!(
        "move_limit = 1\nstop_after_failures = 2\ntrials = [{trials}]"
    ));
    for moves in ["AC", "AC", "AB", "AC", "AC"] {
        assert_eq!(script.session.screen(), &Screen::Board);
        script.moves(moves).go_on();
    }
    assert_eq!(script.session.screen(), COMPLETED);
}

#[test]
fn the_criterion_takes_passes_in_a_row() {
    let mut script =
        Script::block("pass = 'optimal'\nuntil_passes = 2\nrepeat = 9\ntrials = [{ disks = 1 }]");
    ["AB", "AC CB", "AB", "AB"]
        .into_iter()
        .for_each(|moves| _ = script.moves(moves).go_on());
    assert_eq!(
        script.rows(Trials, "repetition passed"),
        ["1,1", "2,0", "3,1", "4,1"]
    );
    assert_eq!(script.session.screen(), COMPLETED);
}

#[test]
fn a_scanner_block_waits_runs_for_its_time_and_rests() {
    let mut script = Script::block(
        "wait_for_scanner = true\nblock_time_limit_s = 2\nrest_s = 5\nadvance_s = 0.5\nrepeat = 9\ntrials = [{ disks = 1 }]",
    );
    assert_eq!(script.moves("AB").session.screen(), &Screen::Scanner);
    script
        .after(0, Input::Pause)
        .after(0, Input::Pulse)
        .after(0, Input::Unpause);
    script
        .after(500, Input::Pulse)
        .go_on()
        .moves("AB")
        .after(500, Input::Tick)
        .go_on()
        .after(100, Input::Pulse)
        .after(5899, Input::Tick);
    assert!(matches!(script.session.screen(), Screen::Rest { .. }));
    assert_eq!(script.after(1, Input::Tick).session.screen(), COMPLETED);
    assert_eq!(
        script.rows(Trials, "outcome solved duration_ms"),
        ["solved,1,500", "unfinished,,1000"]
    );
    assert_eq!(
        script.rows(Trials, "onset_ms scan_onset_ms"),
        ["1000,0", "2000,1000"]
    );
}

#[test]
fn hints_and_giving_up_work_only_where_they_are_offered() {
    let mut script =
        Script::block("trials = [{ disks = 1 }, { disks = 2, hints = true, give_up = true }]");
    script
        .after(10, Input::Hint)
        .after(10, Input::GiveUp)
        .moves("AB")
        .go_on();
    script
        .after(10, Input::Hint)
        .after(10, Input::Hint)
        .moves("AC")
        .after(10, Input::Hint)
        .after(10, Input::GiveUp);
    assert_eq!(
        script.rows(Trials, "outcome solved hints"),
        ["solved,1,0", "gave_up,0,2"]
    );
    assert_eq!(script.rows(Moves, "hinted"), ["0", "1"]);
}

#[test]
fn the_participant_chooses_disks_and_whether_to_go_again() {
    let mut script = Script::block("repeat = 'ask'\ntrials = [{ choose_disks = [1, 2] }]");
    assert_eq!(
        script.after(0, Input::Choose(3)).session.screen(),
        &Screen::Choose(1, 2)
    );
    script
        .after(0, Input::Choose(1))
        .go_on()
        .moves("AB")
        .go_on()
        .after(0, Input::Again(true));
    script
        .after(0, Input::Choose(2))
        .go_on()
        .moves("AC AB CB")
        .go_on()
        .after(0, Input::Again(false));
    assert_eq!(
        (
            script.rows(Trials, "repetition disks"),
            script.session.screen()
        ),
        (vec!["1,1".into(), "2,2".into()], COMPLETED)
    );
}

#[test]
fn a_cut_trial_comes_afresh_and_uses_up_no_try() {
    let mut script = Script::block("tries = 2\nmove_limit = 3\ntrials = [{ disks = 2 }]");
    script.moves("AC A");
    let (old, later) = (&script.session, Micros::ms(60_800).after(noon()).unwrap());
    script.session = Session::resume(
        old.plan().clone(),
        old.header().clone(),
        old.records().to_vec(),
        later,
    );
    script.go_on().moves("AC AB CB").go_on();
    assert_eq!(
        script.rows(Trials, "trial try_number resumed outcome solved"),
        ["1,1,0,interrupted,", "2,1,1,solved,1"]
    );
    assert_eq!(
        script.rows(Trials, "timestamp")[1],
        "2026-03-01T12:01:00.800000+01:00"
    );
    let gap = |record: &crate::session::event::Record| matches!(record.event, Event::Resume { gap_ms, .. } if gap_ms == Micros::ms(60_000));
    assert!(script.session.records().iter().any(gap));
}

#[test]
fn a_wall_clock_that_went_back_during_sleep_alters_no_duration() {
    let mut script = Script::block("trials = [{ disks = 1 }]");
    let now = "2026-03-01T03:00:00-05:00".parse().unwrap();
    script
        .after(
            100,
            Input::Wake {
                gap: Micros::ms(9000),
                now,
            },
        )
        .after(400, Input::Unpause)
        .moves("AB")
        .go_on();
    assert_eq!(
        script.rows(Moves, "latency_ms paused_ms timestamp"),
        ["1000,400,2026-03-01T03:00:00.900000-05:00"]
    );
    assert_eq!(script.rows(Summary, "suspends duration_ms"), ["1,1000"]);
}

#[test]
fn instructions_have_their_placeholders_filled() {
    let text = "[[block]]\ninstructions = '{participant}: {minimum} of {move_limit}'\nmove_limit_factor = 1.5\ntrials = [{ disks = 3 }]";
    assert_eq!(
        start(&crate::testing::protocol(text).unwrap(), "P1").screen(),
        &Screen::Instructions("P1: 7 of 11".into())
    );
}

#[test]
fn a_key_that_comes_too_late_does_not_dismiss_the_next_screen() {
    let mut script = Script::block(
        "block_time_limit_s = 1\ntrials = { disks = 1 }\n[[block]]\ninstructions = 'Next'\ntrials = { disks = 1 }",
    );
    assert_eq!(
        script
            .moves("AB")
            .after(501, Input::Continue)
            .session
            .screen(),
        &Screen::Instructions("Next".into())
    );
}

#[test]
fn a_locked_board_cannot_be_given_up_and_leaving_the_last_rest_completes() {
    let mut script =
        Script::block("give_up = true\npreview_s = 1\nrest_s = 9\ntrials = { disks = 1 }");
    script
        .after(999, Input::GiveUp)
        .after(1, Input::GiveUp)
        .go_on()
        .after(10, Input::End);
    assert_eq!(
        (
            script.rows(Trials, "outcome duration_ms"),
            script.session.screen()
        ),
        (vec!["gave_up,1000".into()], COMPLETED)
    );
}

#[test]
fn the_demo_after_a_failure_hides_what_the_trial_hid() {
    let hidden = "show_goal = false\nshow_minimum = false\nshow_moves = false";
    let mut script = Script::block(&format!(
        "{hidden}\ngive_up = true\ndemo_after_failure = true\ntrials = {{ disks = 2 }}"
    ));
    script.after(500, Input::GiveUp).go_on();
    let demo = &script.session.trial().unwrap().shown.settings;
    assert_eq!(demo.mode, crate::protocol::Mode::Demo);
    assert_eq!(
        [demo.show_goal, demo.show_minimum, demo.show_moves],
        [false; 3]
    );
}

#[test]
fn the_scanners_key_is_typed_into_an_answer_unless_the_scanner_is_running() {
    let mut script = Script::file(
        "field = { name = 'age', type = 'number' }
         block = { wait_for_scanner = true, trials = { disks = 1 }, questions = [{ name = 'n', type = 'number' }, { name = 'r' }] }",
    );
    let is_typed = |script: &Script, later| {
        script
            .session
            .is_typing_scanner_key(Micros::ms(script.now + later))
    };
    assert!(is_typed(&script, 0));
    script.after(0, Input::Answer("25".into())).go_on();
    assert!(!is_typed(&script, 0), "the block is waiting for a pulse");
    script
        .after(0, Input::Pulse)
        .go_on()
        .moves("AB")
        .go_on()
        .after(2500, Input::Pulse);
    assert_eq!(
        [3000, 6000, 9000].map(|later| is_typed(&script, later)),
        [false, false, true]
    );
    script.after(60_000, Input::Answer("5".into()));
    assert!(
        !is_typed(&script, 0),
        "the next run may begin during a rating"
    );
}
