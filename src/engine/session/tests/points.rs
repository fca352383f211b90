//! Tests of points. Each expected value is worked out by hand from the settings beside it.

use crate::engine::measure::DataTable::{Moves, Summary, Trials};
use crate::engine::measure::Scores;
use crate::engine::session::Input;
use crate::engine::session::event::Event;
use crate::engine::tower::Peg::{A, B};
use crate::testing::{Script, noon};

/// Each event is worth a different power of ten, so that a total shows which events it is made of.
const PRICES: &str = "
    points = { closer = 1, other = -10, violation = -100, solved = 1000, spare_move = 10000 }";

fn running_total(script: &Script) -> i64 {
    script.session.trial().unwrap().running_total()
}

#[test]
fn the_solving_move_earns_the_solution_and_the_spare_moves_but_is_not_closer() {
    let mut script = Script::block(&format!(
        "{PRICES}\n move_limit = 6\n trials = {{ disks = 2 }}"
    ));
    // The attempts are: a move that keeps the distance, a closer move, a violation, a disk put
    // back, a closer move, and the goal with two moves to spare.
    script.moves("AB BC AC AA AB CB");
    assert_eq!(
        script.rows(Moves, "points"),
        ["-10", "1", "-100", "0", "1", "21000"]
    );
    assert_eq!(script.rows(Trials, "points"), ["20892"]);
    assert_eq!(script.rows(Summary, "points"), ["20892"]);
}

#[test]
fn the_last_allowed_move_earns_as_any_other_and_leaves_none_to_spare() {
    let mut script = Script::block(&format!(
        "{PRICES}
         move_limit = 3
         trials = [{{ disks = 2 }}, {{ disks = 2 }}, {{ disks = 2, move_limit = 5, violations_count = true }}]"
    ));
    script.moves("AC AB CB").go_on();
    script.moves("AB BC AB").go_on();
    script.moves("AC AC AB CB");
    assert_eq!(
        script.rows(Trials, "outcome points"),
        ["solved,1002", "move_limit,-8", "solved,10902"]
    );
}

/// The reward is 10 × (limit − moves + 1), where the limit for a minimum of 7 moves is ceil(10.5).
#[test]
fn guptas_reward_is_ten_for_each_move_left_and_ten_more() {
    let mut script = Script::block(
        "move_limit_factor = 1.5
         points = { solved = 10, spare_move = 10 }
         trials = { disks = 3 }",
    );
    script.moves("AB AC BC AB CA CB AB");
    assert_eq!(script.rows(Trials, "points"), ["50"]);
}

/// From AC to CA the large disk can go straight to A, or by way of B. Both take three moves.
#[test]
fn either_of_two_shortest_paths_is_closer_at_every_move() {
    let mut script = Script::block(
        "points = { closer = 1, other = -1 }
         move_feedback = 'always'
         repeat = 2
         trials = { start = 'AC', goal = 'CA' }",
    );
    script.moves("AB CA BC").go_on();
    script.moves("CB AC BA");
    assert_eq!(script.rows(Trials, "optimal points"), ["1,2", "1,2"]);
    let records = script.session.records().iter();
    let told = records.filter(|record| record.event == Event::Feedback { closer: true });
    assert_eq!(told.count(), 4);
}

#[test]
fn points_by_try_go_only_to_a_pass() {
    let mut script = Script::block(
        "points = { by_try = [6, 4], solved = 100 }
         pass = 'optimal'
         tries = 3
         repeat = 3
         trials = { disks = 1 }",
    );
    for moves in ["AB", "AC CB", "AB", "AC CB", "AC CB", "AB"] {
        script.moves(moves).go_on();
    }
    assert_eq!(
        script.rows(Trials, "try_number points"),
        ["1,106", "1,100", "2,104", "1,100", "2,100", "3,100"]
    );
}

#[test]
fn hints_and_requests_cost_the_trial_and_no_attempt() {
    let mut script = Script::block(
        "points = { hint = -5, feedback = -1, closer = 100 }
         hints = true
         move_feedback = 'on_request'
         trials = { disks = 2 }",
    );
    script.after(10, Input::Hint).after(10, Input::Hint);
    script.moves("AC");
    script.after(10, Input::Feedback).after(10, Input::Feedback);
    script.moves("AB CB");
    assert_eq!(script.rows(Moves, "points"), ["100", "100", "0"]);
    assert_eq!(
        script.rows(Trials, "hints feedback_requests points"),
        ["1,1,194"]
    );
}

#[test]
fn the_running_total_leaves_out_practice_and_outlasts_a_cut_as_the_summary_does() {
    let mut script = Script::file(
        "settings.points = { closer = 1, solved = 10 }
         block = [
             { practice = true, repeat = 2, trials = { disks = 1 } },
             { repeat = 2, trials = { disks = 2 } },
         ]",
    );
    script.moves("AB").go_on().moves("AB");
    assert_eq!(running_total(&script), 20);
    script.go_on();
    assert_eq!(running_total(&script), 0);
    script.moves("AC AB CB").go_on().moves("AC");
    assert_eq!(running_total(&script), 13);
    script.resume_after(1000).go_on();
    assert_eq!(running_total(&script), 13);
    script.moves("AB CB");
    assert_eq!(running_total(&script), 24);
    assert_eq!(script.rows(Trials, "points"), ["10", "10", "12", "12"]);
    assert_eq!(script.rows(Summary, "points"), ["24"]);
}

#[test]
fn what_was_earned_before_a_blocks_time_ran_out_is_kept() {
    let mut script = Script::file(
        "settings.points = { closer = 1, solved = 10 }
         block = [{ block_time_limit_s = 2, trials = { disks = 2 } }, { trials = { disks = 1 } }]",
    );
    script.moves("AC").after(2000, Input::Tick).go_on();
    assert_eq!(running_total(script.moves("AB")), 11);
    assert_eq!(script.rows(Summary, "trials points"), ["1,11"]);
}

#[test]
fn a_log_that_is_cut_just_after_the_solving_move_gets_its_points_on_resuming() {
    let mut script = Script::block("points = 7\n trials = [{ disks = 1 }, { disks = 1 }]");
    script
        .after(10, Input::PegKey(A))
        .after(10, Input::PegKey(B));
    assert_eq!(script.events_of_trial(), "pickup attempt points trial_end");
    let mut records = script.session.records().to_vec();
    records.truncate(records.len() - 2);
    let now = records[0].timestamp;
    script.resume_from(records, now);
    assert!(
        script
            .events_of_trial()
            .starts_with("pickup attempt points trial_end resume")
    );
    assert_eq!(running_total(script.go_on()), 7);
}

#[test]
fn a_log_whose_points_were_changed_cannot_be_scored() {
    let mut script = Script::block("points = 7\n trials = { disks = 1 }");
    script.moves("AB");
    let mut scores = Scores::new(script.session.header().clone(), noon());
    let mut refusals = script
        .session
        .records()
        .iter()
        .cloned()
        .filter_map(|mut record| {
            if let Event::Points { points, .. } = &mut record.event {
                *points = 8;
            }
            scores.apply(&record).err()
        });
    assert!(refusals.next().unwrap().to_string().contains("`points`"));
}

#[test]
fn a_trial_without_manipulations_leaves_their_columns_empty() {
    let mut script = Script::block("trials = { disks = 1 }");
    script.moves("AB");
    let shared = "points feedback_shown subgoal_reached resets goal_looks goal_look_ms \
                  interrupted_ms resumption_ms";
    assert_eq!(script.rows(Moves, shared), [",,,,,,,"]);
    assert_eq!(script.rows(Trials, shared), [",,,,,,,"]);
    let of_trials = "feedback_requests subgoal interruption_move probe_hits count_correct count_ms";
    assert_eq!(script.rows(Trials, of_trials), [",,,,,"]);
    let of_summary =
        "points interruptions resumption_cost_ms probe_hits probe_hit_rate count_trials";
    assert_eq!(script.rows(Summary, of_summary), [",,,,,"]);
}
