//! Tests of interruptions. `Script::moves` takes 300 ms to reach for a disk, and 200 ms to move it.

use std::collections::BTreeSet;

use crate::engine::measure::DataTable::{Answers, Moves, Pages, Summary, Trials};
use crate::engine::session::event::Intervention;
use crate::engine::session::{Input, Screen};
use crate::engine::tower::Peg::{A, B};
use crate::testing::{Script, answer};

const TIMES: &str = "latency_ms locked_ms paused_ms interrupted_ms free_latency_ms free_think_ms \
                     resumption_ms";

/// Starts a trial with a tower of two disks, and makes its first move.
fn after_first_move(interrupt: &str, settings: &str) -> Script {
    let mut script = Script::block(&format!(
        "interrupt = {{ after_move = 1, {interrupt} }}
         trials = {{ disks = 2 }}
         {settings}"
    ));
    script.moves("AC");
    script
}

#[test]
fn the_time_to_resume_counts_from_the_frame_and_the_interruption_enters_no_score() {
    let mut script = after_first_move("duration_s = 10", "time_limit_s = 3");
    assert!(matches!(script.session.screen(), Screen::Blank { .. }));
    script
        .after(5000, Input::PegKey(A))
        .after(5000, Input::Tick);
    assert_eq!(script.session.screen(), &Screen::Return);
    script.after(10, Input::PegKey(A)).after(6, Input::Shown);
    script
        .after(900, Input::PegKey(A))
        .after(200, Input::PegKey(B));
    script.moves("CB");
    assert_eq!(
        script.rows(Moves, TIMES),
        [
            "500,0,0,0,500,,",
            "11116,0,0,10016,,,900",
            "500,0,0,0,500,300,"
        ]
    );
    let of_trial = "outcome duration_ms paused_ms execution_ms median_latency_ms \
                    interruption_move interruption_onset_ms interrupted_ms resumption_ms";
    assert_eq!(
        script.rows(Trials, of_trial),
        ["solved,2100,0,1800,500,1,500,10016,900"]
    );
    let of_session =
        "time_per_move_ms interruptions mean_resumption_ms mean_free_think_ms resumption_cost_ms";
    assert_eq!(script.rows(Summary, of_session), ["500,1,900,300,600"]);
}

#[test]
fn a_warning_locks_the_board_in_place_of_the_lockout_and_feedback_waits_for_its_return() {
    let mut script = after_first_move(
        "warning_ms = 400, page = 'Wait'",
        "lockout_ms = 5000\n move_feedback = 'always'",
    );
    script.after(399, Input::PegKey(A));
    assert_eq!(script.after(1, Input::Tick).page(), "Wait");
    script.after(2000, Input::Continue).after(10, Input::Shown);
    assert_eq!(
        script.events_of_trial(),
        "pickup attempt interruption_warning attempt interruption_start page interruption_end feedback"
    );
    script.moves("AB").after(10, Input::End);
    assert_eq!(
        script.rows(Moves, TIMES)[1..],
        ["399,399,0,0,,,", "2511,1,0,2010,,,300"]
    );
    assert_eq!(script.rows(Moves, "feedback_shown"), ["1", "", "1"]);
    assert_eq!(
        script.rows(Pages, "kind trial shown_ms"),
        ["instructions,,0", "interruption,1,2000"]
    );
}

#[test]
fn a_move_that_ends_the_trial_is_not_interrupted() {
    let mut script = Script::block(
        "interrupt = { after_move = 3, duration_s = 1 }
         trials = [{ disks = 2 }, { disks = 2, move_limit = 4, violations_count = true }]",
    );
    script.moves("AC AB CB").go_on();
    script.moves("AC AC CA AC");
    assert_eq!(
        script.rows(Trials, "outcome interruption_move interrupted_ms"),
        ["solved,3,", "move_limit,3,"]
    );
    assert_eq!(
        script.rows(Summary, "interruptions mean_resumption_ms"),
        ["0,"]
    );
}

#[test]
fn a_pause_is_no_part_of_an_interruption_and_a_pause_after_one_leaves_no_time_to_resume() {
    let mut script = after_first_move("duration_s = 2", "repeat = 2");
    script.after(500, Input::Pause).after(7000, Input::Unpause);
    script.after(1499, Input::Shown);
    assert!(matches!(script.session.screen(), Screen::Blank { .. }));
    script.after(1, Input::Tick).go_on().moves("AB CB").go_on();

    script.moves("AC").after(2000, Input::Tick).go_on();
    script.after(100, Input::Pause).after(100, Input::Unpause);
    script.moves("AB CB");
    assert_eq!(script.rows(Moves, TIMES)[1], "9500,0,7000,2000,,,300");
    assert_eq!(
        script.rows(Trials, "duration_ms paused_ms interrupted_ms resumption_ms"),
        ["1500,7000,2000,300", "1600,100,2000,"]
    );
}

#[test]
fn a_kill_in_an_interruption_keeps_the_answers_and_goes_on_with_the_board_and_no_time_to_resume() {
    let mut script = after_first_move("questions = [{ name = 'a' }, { name = 'b' }]", "");
    script.after(700, answer("3")).resume_after(60_000).go_on();
    script.moves("AB CB");
    let columns = "outcome moves duration_ms interrupted_ms resumption_ms interrupt_a interrupt_b";
    assert_eq!(script.rows(Trials, columns), ["solved,3,1500,700,,3,"]);
    assert_eq!(
        script.rows(Answers, "trial question value"),
        ["1,interrupt_a,3"]
    );
}

#[test]
fn a_set_length_holds_whether_the_questions_take_more_or_less() {
    let mut script = after_first_move(
        "duration_s = 3, page = 'Sums', questions = { name = 'a' }",
        "repeat = 2",
    );
    script.after(100, Input::Continue).after(100, answer("2"));
    assert!(matches!(script.session.screen(), Screen::Blank { .. }));
    script
        .after(2800, Input::Tick)
        .go_on()
        .moves("AB CB")
        .go_on();

    script
        .moves("AC")
        .after(100, Input::Continue)
        .after(2900, answer("6"));
    script.go_on().moves("AB CB");
    assert_eq!(
        script.rows(Trials, "interrupted_ms interrupt_a"),
        ["3000,2", "3000,"]
    );
    assert_eq!(
        script.rows(Answers, "value latency_ms timed_out"),
        ["2,100,0", ",2900,1"]
    );
}

#[test]
fn a_timed_page_stays_to_its_end() {
    let mut script = after_first_move("duration_s = 3, page = 'Count backwards'", "");
    assert_eq!(
        script.after(2999, Input::Continue).page(),
        "Count backwards"
    );
    assert_eq!(
        script.after(1, Input::Tick).session.screen(),
        &Screen::Return
    );
    assert_eq!(script.rows(Pages, "shown_ms exit")[1], "3000,time_limit");
}

#[test]
fn an_interruption_ends_with_its_trial_however_the_trial_is_cut_short() {
    let mut by_block = after_first_move("page = 'Wait'", "block_time_limit_s = 2");
    by_block.after(9000, Input::Tick);
    let columns = "outcome duration_ms interrupted_ms";
    assert_eq!(by_block.rows(Trials, columns), ["unfinished,500,1500"]);
    assert_eq!(by_block.rows(Pages, "shown_ms exit")[1], "1500,ended");

    let mut in_warning = after_first_move("warning_ms = 1800, page = 'Wait'", "time_limit_s = 2");
    in_warning.after(9000, Input::Tick);
    assert_eq!(in_warning.rows(Trials, columns), ["time_limit,2000,"]);

    let mut by_experimenter = after_first_move("duration_s = 5", "");
    by_experimenter.after(1000, Input::Pause);
    by_experimenter.after(10, Input::Intervene(Intervention::RepeatTrial));
    by_experimenter.after(10, Input::Unpause).go_on();
    assert_eq!(by_experimenter.rows(Trials, columns), ["skipped,500,1000"]);
    assert_eq!(by_experimenter.session.screen(), &Screen::Board);
    assert_eq!(by_experimenter.session.deadline(), None);
}

#[test]
fn the_interrupted_move_is_drawn_for_each_trial_from_the_whole_range() {
    let mut script = Script::block(
        "interrupt = { after_move = [2, 4], duration_s = 1 }
         give_up = true
         repeat = 30
         trials = { disks = 3 }",
    );
    for _ in 0..30 {
        script.after(10, Input::GiveUp).go_on();
    }
    let drawn = script.rows(Trials, "interruption_move");
    assert_eq!(
        BTreeSet::from_iter(drawn.clone()),
        ["2", "3", "4"].map(String::from).into()
    );
    // A seed must give the same draws in every release.
    assert_eq!(drawn[..8].concat(), "22244322");
}

#[test]
fn a_question_comes_after_every_so_many_legal_moves_and_each_answer_names_its_move() {
    let mut script = Script::block(
        "trials = { start = 'AAA', goal = 'CCC' }
         interrupt.every = 2
         interrupt.questions = [{ name = 'sure', type = 'number' }, { name = 'why', type = 'text' }]",
    );
    // The second attempt is a violation, which does not count as a move.
    for (moves, sure, lag) in [
        ("AC AC AB", "1", 100),
        ("CB AC", "2", 200),
        ("BA BC", "6", 600),
    ] {
        script.moves(moves);
        assert_eq!(script.question(), "interrupt_sure");
        script.after(1000, answer(sure)).after(1000, answer("7"));
        script.after(0, Input::Shown).after(lag, Input::Tick);
    }
    script.moves("AC");
    assert_eq!(
        script.rows(Answers, "move_number value text"),
        ["2,1,", "2,,7", "4,2,", "4,,7", "6,6,", "6,,7"]
    );
    let columns = "outcome interrupt_sure interrupt_why interrupted_ms resumption_ms";
    assert_eq!(script.rows(Trials, columns), ["solved,3,,6000,600"]);
    let described = crate::engine::measure::Layout::of(script.session.header()).columns(Trials);
    let [.., sure, why] = &described[..] else {
        panic!()
    };
    assert!(sure.definition.contains("the trial's mean") && why.definition.contains("is empty"));
}

#[test]
fn an_answer_in_the_summary_is_not_described_as_an_interruptions_because_of_its_name() {
    let script = Script::starting(
        "[[block]]
         name = 'interrupt'
         trials.disks = 3
         interrupt = { every = 2, questions = { name = 'sure', type = 'rating' } }
         questions = { name = 'annoy', type = 'rating' }",
    );
    let layout = crate::engine::measure::Layout::of(script.session.header());
    let annoy = layout.columns(Summary).pop().unwrap();
    assert_eq!(annoy.name, "interrupt_annoy");
    assert!(!annoy.definition.contains("interrupt.every"));
}

#[test]
fn a_trials_own_move_replaces_a_blocks_every_and_the_reverse() {
    let interruptions = |block: &str, trial: &str| {
        let mut script = Script::block(&format!(
            "interrupt = {{ {block}, page = 'Wait' }}
             trials = [{{ disks = 3, interrupt = {trial} }}, {{ disks = 4 }}]"
        ));
        for step in ["AC", "AB", "CB", "AC", "BA", "BC"] {
            script.moves(step).go_on();
        }
        script.events_of_trial().matches("interruption_end").count()
    };
    assert_eq!(interruptions("every = 1", "{ warning_ms = 0 }"), 6);
    assert_eq!(interruptions("every = 1", "3"), 1);
    assert_eq!(interruptions("every = 1", "{ after_move = 3 }"), 1);
    assert_eq!(interruptions("every = 1", "false"), 0);
    assert_eq!(interruptions("after_move = 1", "{ every = 3 }"), 2);
}
