//! Every expected value here was worked out by hand from the definitions, on the graph of two
//! disks:
//!
//! ```text
//!       AA
//!     BA  CA
//!   BC      CB
//! CC  AC  AB  BB
//! ```

use std::collections::BTreeSet;

use crate::engine::measure::DataTable::{Moves, Summary, Trials};
use crate::engine::measure::Layout;
use crate::engine::session::Input::{self, PegKey};
use crate::engine::session::event::Method;
use crate::engine::tower::Peg::{A, B, C};
use crate::testing::{Script, answer, press};

/// Solves two disks with detours: from AA, a press on the covered disk, then BA, a drop on the
/// smaller disk, AA, CA, a press on an empty peg, CB and BB.
fn wander(script: &mut Script) {
    script.after(1000, press(A, Some(0)));
    script.after(500, PegKey(A)).after(100, PegKey(B));
    script.after(300, PegKey(A)).after(100, PegKey(B));
    script.after(40, PegKey(B)).after(50, PegKey(A));
    script.after(1000, PegKey(A)).after(300, PegKey(C));
    script.after(110, PegKey(B));
    script.moves("AB CB");
}

fn wandered() -> Script {
    let mut script = Script::block("trials = [{ disks = 2 }]");
    wander(&mut script);
    script
}

#[test]
fn attempts_are_scored_by_distance() {
    let columns = "attempt move_number state_before state_after distance_before distance_after \
                   optimal progress revisit undo subgoal_depth";
    let expected = [
        "1,0,AA,AA,3,3,0,,,,1",
        "2,1,AA,BA,3,3,0,level,0,0,1",
        "3,1,BA,BA,3,3,0,,,,1",
        "4,2,BA,AA,3,3,0,level,1,1,1",
        "5,3,AA,CA,3,2,1,closer,0,0,1",
        "6,3,CA,CA,2,2,0,,,,0",
        "7,4,CA,CB,2,1,1,closer,0,0,0",
        "8,5,CB,BB,1,0,1,closer,0,0,0",
    ];
    assert_eq!(wandered().rows(Moves, columns), expected);
}

#[test]
fn a_latency_is_the_sum_of_its_parts() {
    let expected = [
        "1000,1000,1000,1000,,,0",
        "1500,1600,600,500,100,1600,0",
        "1900,2000,400,300,100,,0",
        "2040,2090,90,40,50,490,1",
        "3090,3390,1300,1000,300,1300,0",
        "3500,3500,110,110,,,",
        "3800,4000,500,300,200,610,0",
        "4300,4500,500,300,200,500,0",
    ];
    let columns = "pickup_ms drop_ms latency_ms think_ms movement_ms legal_latency_ms too_fast";
    assert_eq!(wandered().rows(Moves, columns), expected);
    assert_eq!(
        wandered().rows(Moves, "timestamp session_ms")[7],
        "2026-03-01T12:00:04.500000+01:00,4500"
    );
}

#[test]
fn a_goal_conflict_is_an_optimal_move_off_the_goal_peg() {
    let mut script = Script::block("trials = [{ start = 'BA', goal = 'BB' }]");
    script.moves("BC AB BA AB CB");
    assert_eq!(
        script.rows(Moves, "progress goal_conflict revisit undo"),
        [
            "closer,1,0,0",
            "closer,0,0,0",
            "further,0,1,1",
            "closer,0,1,1",
            "closer,0,0,0"
        ]
    );
}

#[test]
fn the_subgoals_of_a_tower_follow_the_recursion() {
    let mut script = Script::block("trials = [{ disks = 4 }]");
    script.moves("AC AB CB AC BA BC AC AB CB CA BA CB AC AB CB");
    assert_eq!(
        script.rows(Moves, "subgoal_depth").join(""),
        "322121102110100"
    );
}

#[test]
fn a_trial_is_scored_from_its_attempts() {
    let script = wandered();
    let counts = "minimum_moves solved optimal moves excess_moves violations \
                  violations_larger_on_smaller violations_covered_disk cancelled final_distance";
    assert_eq!(script.rows(Trials, counts), ["3,1,0,5,2,2,1,1,1,0"]);
    let derived = "efficiency optimal_move_share first_departure first_move_ms execution_ms \
                   planning_share median_latency_ms duration_ms";
    assert_eq!(
        script.rows(Trials, derived),
        ["0.6,0.6,1,1000,3500,0.222222,610,4500"]
    );
}

#[test]
fn a_session_is_scored_without_practice_and_net_of_the_motor_baseline() {
    let mut script = Script::file(
        "[[block]]
         practice = true
         trials = [{ disks = 1 }]

         [[block]]
         give_up = true
         hints = true
         trials = [{ disks = 2 }, { disks = 1 }, { disks = 2 }]

         [[block]]
         mode = 'follow'
         trials = [{ disks = 1 }]",
    );
    // The practice trial.
    script.moves("AC CB").go_on();
    // The scored trials: solved with detours, solved at once, and given up.
    wander(&mut script);
    script.go_on();
    script.moves("AB").go_on();
    script
        .after(1400, Input::Hint)
        .moves("AC")
        .after(0, Input::Focus(false))
        .after(0, Input::GiveUp)
        .go_on();
    // The follow trial, which gives the motor baseline.
    script
        .after(250, PegKey(A))
        .after(150, PegKey(B))
        .after(0, Input::Pause)
        .after(0, Input::Unpause)
        .go_on();
    let counts = "status trials problems problems_solved problems_optimal moves excess_moves \
                  moves_over_minimum violations violations_per_trial hints";
    assert_eq!(
        script.rows(Summary, counts),
        ["completed,3,3,2,1,7,2,1.5,2,0.666667,1"]
    );
    // The first moves took 1000, 300 and 1700 ms. The seven moves took 4500 + 500 + 1900 ms.
    let times = "mean_first_move_ms time_per_move_ms motor_time_per_move_ms net_thinking_ms \
                 net_first_move_ms duration_ms";
    assert_eq!(
        script.rows(Summary, times),
        ["1000,985.714,400,585.714,750,8300"]
    );
    assert_eq!(
        script.rows(Summary, "pauses focus_losses too_fast resumes faults"),
        ["1,1,1,0,0"]
    );
}

#[test]
fn what_is_undefined_is_empty() {
    let mut script = Script::block("give_up = true\ntrials = [{ disks = 2 }]");
    script.after(500, Input::GiveUp).go_on();
    let of_trial = "excess_moves efficiency optimal_move_share first_departure first_move_ms \
                    execution_ms planning_share median_latency_ms";
    assert_eq!(script.rows(Trials, of_trial), [",,,,,,,"]);
    let of_session = "excess_moves moves_over_minimum mean_first_move_ms time_per_move_ms \
                      net_thinking_ms too_fast";
    assert_eq!(script.rows(Summary, of_session), [",,,,,"]);

    let mut cut = Script::block("trials = [{ disks = 2 }]");
    cut.moves("AC").after(0, Input::End);
    assert_eq!(
        cut.rows(Summary, "status trials problems_solved moves violations"),
        ["interrupted,0,,,"]
    );
}

#[test]
fn answers_get_columns_that_clash_with_none() {
    let mut script = Script::file(
        "field = [{ name = 'moves' }, { name = 'age', type = 'number' }]
         [[block]]
         trials = [{ disks = 1 }]",
    );
    script
        .after(0, answer("=SUM(A1)"))
        .after(0, answer("-3.5"))
        .go_on()
        .moves("AB")
        .go_on();
    assert_eq!(
        script.rows(Summary, "moves field_moves age"),
        ["1,'=SUM(A1),-3.5"]
    );
    let layout = Layout::of(script.session.header());
    for table in layout.tables() {
        let names = layout.names(table);
        let distinct: BTreeSet<&String> = names.iter().collect();
        assert_eq!(distinct.len(), names.len());
    }
}

#[test]
fn the_free_first_move_leaves_out_the_preview_and_a_press_during_it() {
    let mut script = Script::block("trials = [{ disks = 1, preview_s = 10 }, { disks = 1 }]");
    script
        .after(4000, PegKey(A))
        .after(6400, Input::Tick)
        .moves("AB")
        .go_on();
    script.moves("AB").go_on();
    assert_eq!(
        script.rows(Trials, "first_move_ms free_first_move_ms"),
        ["10700,700", "300,300"]
    );
    assert_eq!(
        script.rows(Summary, "mean_first_move_ms mean_free_first_move_ms"),
        ["5500,500"]
    );
}

#[test]
fn a_question_gives_way_to_any_column_of_the_program() {
    let mut script = Script::file(
        "field = [{ name = 'mean_free_first_move_ms' }, { name = 'superseded' }]
         block = { trials = { disks = 1 } }",
    );
    script.after(0, answer("one")).after(0, answer("two"));
    script.go_on().moves("AB").go_on();
    let columns =
        "mean_free_first_move_ms field_mean_free_first_move_ms superseded field_superseded";
    assert_eq!(script.rows(Summary, columns), ["300,one,0,two"]);
}

#[test]
fn a_stored_summary_in_which_a_question_kept_a_clashing_name_is_understood() {
    let script = Script::file(
        "field = [{ name = 'notes' }, { name = 'moves' }]
         block = { trials = { disks = 1 } }",
    );
    let layout = Layout::of(script.session.header());
    let names = layout.names(Summary);
    let current = |titles: &str| {
        let titles: Vec<&str> = titles.split(' ').collect();
        let positions = layout.positions_of_stored(Summary, &titles).into_iter();
        let found: Vec<&str> = positions
            .map(|at| at.map_or("?", |at| &names[at]))
            .collect();
        found.join(" ")
    };
    let now = "moves notes field_notes field_moves";
    assert_eq!(current(now), now);
    assert_eq!(current("moves hanoi_notes notes field_moves"), now);
    assert_eq!(
        current("other moves notes field_moves"),
        "? moves field_notes field_moves"
    );
}

#[test]
fn a_demo_has_no_planning_time() {
    let mut script = Script::block("trials = [{ disks = 1, mode = 'demo' }]");
    script.after(900, Input::Step(Method::Click));
    let columns = "duration_ms first_move_ms free_first_move_ms execution_ms planning_share";
    assert_eq!(script.rows(Trials, columns), ["900,,,,"]);
}

#[test]
fn a_signed_number_among_the_choices_is_written_as_a_number() {
    for (choice, written) in [
        ("-2", "-2"),
        ("+1", "+1"),
        ("-0.5", "-0.5"),
        ("-2+3", "'-2+3"),
        ("-", "'-"),
    ] {
        let mut script = Script::file(&format!(
            "field = {{ name = 'mood', choices = ['{choice}', '0'] }}
             block = {{ trials = {{ disks = 1 }} }}"
        ));
        script.after(0, answer(choice));
        assert_eq!(script.rows(Summary, "mood"), [written]);
    }
}

#[test]
fn a_preview_is_no_part_of_planning() {
    for preview_s in [0, 10] {
        let mut script = Script::file(&format!(
            "settings.preview_s = {preview_s}
             block = [{{ trials.disks = 1 }}, {{ trials.disks = 1, mode = 'follow' }}]"
        ));
        for planning in [3000, 500] {
            script.after(1000 * preview_s + planning, PegKey(A));
            script.after(1000, PegKey(B)).go_on();
        }
        assert_eq!(script.rows(Trials, "planning_share")[0], "0.75");
        assert_eq!(script.rows(Summary, "net_first_move_ms"), ["2500"]);
    }
}
