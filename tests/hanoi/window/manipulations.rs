//! Tests of the manipulations in the real window, most of which play a shipped design to its end.

use super::designs::{export, lab_with};
use super::driver::places::{PEG_A, PEG_B, PEG_C};
use super::driver::{App, sleep_ms, wait_until};

fn numbers(app: &App, table: &str, column: &str) -> Vec<f64> {
    let cells = app.rows(table, column).into_iter();
    cells.filter_map(|cell| cell.parse().ok()).collect()
}

/// Solves a trial, and goes on from its result.
fn solve_and_go_on(app: &App, trial: usize) {
    app.solve_trial(trial);
    app.look();
    app.keys_without_looking("enter");
}

#[test]
#[ignore = "needs Xvfb"]
fn an_interruption_ends_only_with_the_frame_that_brings_the_board_back() {
    let mut app = App::new(
        "markers.photodiode = true
         [[block]]
         instructions = ''
         interrupt = { after_move = 1, duration_s = 2 }
         trials = { disks = 2 }",
    );
    app.open_session();
    app.keys_without_looking("1 3");
    wait_until("the board to go", || !app.is_photodiode_lit());
    assert_eq!(app.board(2), None);
    app.freeze();
    sleep_ms(3000);
    app.unfreeze();
    app.wait_for_board("CA");
    assert!(app.is_photodiode_lit());
    app.keys("1 2 3 2");
    app.wait_for_scored_trial();
    let interrupted = numbers(&app, "trials.csv", "interrupted_ms")[0];
    assert!(interrupted >= 3000.0, "{interrupted}");
    assert_eq!(numbers(&app, "moves.csv", "resumption_ms").len(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_feedback_design_pays_as_it_says_through_a_kill() {
    let mut app = lab_with("feedback");
    app.open("run feedback.toml --participant P1 --group optional");
    for _ in 0..4 {
        app.leave_page();
    }
    let solution = app.solution_of_trial(1);
    app.keys(&format!("{} f", solution[0]));
    app.kill_and_resume();
    app.leave_page();
    app.look_at_resumed_trial();
    app.keys(&format!("{} f {}", solution[1], solution[2..].join(" ")));
    app.keys_without_looking("enter");
    for trial in 2..=15 {
        if trial == 11 {
            app.leave_page();
        }
        solve_and_go_on(&app, trial);
    }
    app.look();
    app.close();

    export(&app);
    let minima = numbers(&app, "trials.csv", "minimum_moves");
    let reward = |minimum: &f64| 10.0 * ((1.5 * minimum).ceil() - minimum + 1.0);
    let rewards: f64 = minima.iter().map(reward).sum();
    assert_eq!(numbers(&app, "summary.csv", "points"), [rewards - 2.0]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_points_by_try_design_pays_less_for_a_second_try() {
    let mut app = lab_with("points-by-try");
    app.open("run points-by-try.toml --participant P1");
    app.leave_page();
    solve_and_go_on(&app, 1);
    app.leave_page();
    // The second trial has a limit of 8 moves, which the test uses up.
    let first_move = &app.solution_of_trial(2)[0];
    app.keys(&format!("{first_move} r ").repeat(8));
    app.keys_without_looking("enter");
    for trial in 3..=8 {
        solve_and_go_on(&app, trial);
    }
    app.look();
    app.close();

    export(&app);
    assert_eq!(
        app.rows("trials.csv", "outcome resets points")[1..4],
        ["move_limit,7,0", "solved,0,4", "solved,0,6"]
    );
    assert_eq!(app.rows("summary.csv", "points"), ["34"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_interruption_design_keeps_its_answers_through_a_kill_during_an_interruption() {
    let mut app = lab_with("interruption");
    app.open("run interruption.toml --participant P1");
    app.leave_page();
    app.leave_page();
    let solution = app.solution_of_trial(1);
    app.keys(&solution[..2].join(" "));
    app.keys("2 enter");
    app.kill_and_resume();
    app.leave_page();
    app.leave_page();
    app.look_at_resumed_trial();
    app.keys_without_looking(&solution[2..].join(" "));
    for trial in 2..=10 {
        if trial % 3 == 2 {
            app.wait_for_events("block_end", trial / 3 + 1);
            app.leave_page();
        }
        solve_through_any_interruption(&app, trial);
    }
    app.wait_for_event("session_end");
    app.look();
    app.close();

    export(&app);
    assert_eq!(
        app.rows("summary.csv", "status problems_solved interruptions"),
        ["completed,9,6"]
    );
    assert_eq!(numbers(&app, "trials.csv", "resumption_ms").len(), 6);
    assert_eq!(app.count_events("interruption_warning"), 3);
    let answers = app.rows("answers.csv", "trial question correct timed_out");
    assert_eq!(answers[0], "1,interrupt_sum1,1,0");
    assert!(answers[1].ends_with(",interrupt_sum1,1,0"), "{answers:?}");
    assert!(answers[2].ends_with(",interrupt_sum2,0,1"), "{answers:?}");
}

/// Solves a trial. If the trial is interrupted, this answers the first question and lets the second
/// one time out.
fn solve_through_any_interruption(app: &App, trial: usize) {
    let starts = app.count_events("interruption_start");
    let ends = app.count_events("interruption_end");
    let solution = app.solution_of_trial(trial);
    let after_move = &app.latest_presentation()["settings"]["interrupt"]["after_move"][0];
    let (before, after) = solution.split_at(after_move.as_u64().unwrap_or(0) as usize);
    if !before.is_empty() {
        app.keys_without_looking(&before.join(" "));
        app.wait_for_events("interruption_start", starts + 1);
        app.look();
        app.keys("2 enter");
        app.wait_for_events("interruption_end", ends + 1);
        app.look();
    }
    app.keys_without_looking(&after.join(" "));
    app.wait_for_events("trial_end", trial);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_dual_task_design_is_played_with_both_hands() {
    let mut app = lab_with("dual-task");
    app.open("run dual-task.toml --participant P1");
    app.leave_page();
    app.leave_page();
    for trial in 1..=7 {
        if trial % 3 == 2 {
            app.wait_for_events("block_end", trial / 3 + 1);
            app.leave_page();
        }
        let solution = app.solution_of_trial(trial);
        if !app.latest_presentation()["settings"]["probe"].is_null() {
            wait_until("a probe", || app.events().ends_with(" probe"));
            app.keys_without_looking("space");
        }
        for keys in solution {
            let peg = |key: &str| [PEG_A, PEG_B, PEG_C][key.parse::<usize>().unwrap() - 1];
            let (from, to) = keys.split_once(' ').unwrap();
            app.drag(peg(from), peg(to));
        }
        app.wait_for_events("trial_end", trial);
    }
    app.wait_for_event("session_end");
    app.look();
    app.close();

    export(&app);
    let columns = "problems_optimal probe_hits probe_false_alarms";
    assert_eq!(app.rows("summary.csv", columns), ["6,3,0"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mental_planning_design_takes_typed_counts_through_a_kill() {
    let mut app = lab_with("mental-planning");
    app.open("run mental-planning.toml --participant P1");
    app.leave_page();
    solve_and_go_on(&app, 1);
    for trial in 2..=15 {
        if [2, 4].contains(&trial) {
            app.leave_page();
        }
        let minimum = app.solution_of_trial(trial).len();
        if trial == 4 {
            app.keys("9");
            app.kill_and_resume();
            app.leave_page();
            app.look_at_resumed_trial();
        }
        // The answer is wrong on purpose for every problem that needs six moves.
        app.keys_without_looking(&format!("{} enter", minimum.min(5)));
        app.wait_for_events("trial_end", trial);
        if trial < 4 {
            app.look();
            app.keys_without_looking("enter");
        }
    }
    app.wait_for_event("session_end");
    app.look();
    app.close();

    export(&app);
    let columns = "status count_trials count_accuracy count_accuracy_5 count_accuracy_6";
    assert_eq!(
        app.rows("summary.csv", columns),
        ["completed,12,0.833333,1,0"]
    );
}
