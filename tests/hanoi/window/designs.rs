//! Tests that play the shipped studies to their ends, and kill the program at each kind of step on
//! the way.

use std::collections::BTreeSet;

use super::driver::places::{MIDDLE_ONE_OF_THREE, RIGHT_ONE_OF_TWO, SLIDER_AT_75};
use super::driver::{App, by_tab};

pub fn lab_with(design: &str) -> App {
    let app = App::without_study();
    app.lab.hanoi(&format!("init {design}")).ok();
    app
}

/// Asserts that every session folder agrees with its log, and exports the sessions to `tidy`.
pub fn export(app: &App) {
    app.lab.hanoi("verify data").ok();
    app.lab.hanoi("export data --out tidy").ok();
}

fn kill_and_look(app: &mut App) {
    app.kill_and_resume();
    app.look();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_questionnaire_study_keeps_every_answer_through_kills() {
    let mut app = lab_with("questionnaire");
    app.open("run questionnaire.toml --participant P1");
    app.keys("enter");
    app.keys("tab space tab");
    assert!(!app.has_data_folder(), "a statement is not ticked");
    app.keys("space tab enter");
    app.wait_for_event("consent");

    app.keys("5");
    kill_and_look(&mut app);
    app.keys("1 3 enter");
    app.keys("3 enter");

    app.leave_page();
    kill_and_look(&mut app);
    app.leave_page();
    app.keys("left enter"); // Press Back.
    app.leave_page();
    app.leave_page();
    app.keys("1 enter"); // Answer the quiz wrongly.
    kill_and_look(&mut app);
    app.leave_page();
    app.leave_page();
    app.keys("2 enter");

    app.solve_trial(1);
    app.look();
    app.keys("enter");
    kill_and_look(&mut app);
    app.click(SLIDER_AT_75);
    app.look();
    app.keys("enter");
    app.leave_page();
    app.leave_page();
    for (trial, sure) in [(2, "0"), (3, "1 0 0"), (4, "right right")] {
        app.solve_trial(trial);
        app.look();
        app.keys("enter");
        app.keys(&format!("{sure} enter"));
    }

    app.keys("1 enter 1");
    kill_and_look(&mut app);
    app.keys("4 enter 2 enter 1 enter");
    app.keys("- 2 enter");
    app.keys("3 0 enter");
    app.keys("i space p l a n enter n o t space m u c h");
    app.keys("tab enter");
    kill_and_look(&mut app);
    app.leave_page();
    app.close();

    export(&app);
    let summary = |columns| app.lab.rows("tidy/summary.csv", columns).concat();
    assert_eq!(summary("status resumes quizzes_failed"), "completed,6,0");
    assert_eq!(
        summary("before_played_chess before_played_card_games before_played_none_of_these"),
        "1,1,0"
    );
    assert_eq!(summary("before_known before_known_value"), "Twice,2");
    assert_eq!(
        summary("after_load_thought after_load_lost after_load_obvious after_load_mean"),
        "4,2,1,3.666667"
    );
    assert_eq!(
        summary("after_mood after_tired after_strategy"),
        "-2,30,i plan\nnot much"
    );
    assert_eq!(
        app.lab.rows("tidy/trials.csv", "answer_sure"),
        ["75", "0", "100", "55"]
    );
    let answers = app
        .lab
        .rows("tidy/answers.csv", "question quiz_try correct");
    assert_eq!(answers[6..8], ["task_rule,1,0", "task_rule,2,1"]);
    assert_eq!(answers.len(), 18);
    let pages = app.lab.rows("tidy/pages.csv", "kind page exit");
    assert_eq!(pages[..2], ["consent,1,continue", "consent,2,continue"]);
    assert_eq!(pages[4], "instructions,2,back");
    assert_eq!(pages.last().unwrap(), "debrief,1,continue");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_two_visit_study_warns_counterbalances_and_repeats_no_problem() {
    let mut app = lab_with("two-visits");
    app.open("run two-visits.toml --participant P1 --visit 2");
    app.close();
    assert!(!app.has_data_folder(), "Enter does not pass the warning");

    app.open("run two-visits.toml --participant P1 --group BA");
    app.keys_without_looking("enter");
    app.wait_for_event("fixation");
    app.kill_and_resume();
    assert_eq!(
        app.count_events("trial_start"),
        0,
        "the kill must come during the fixation cross"
    );
    app.look();
    app.keys_without_looking("enter");
    app.solve_trial(1);
    app.wait_for_event("blank_start");
    app.kill_and_resume();
    app.wait_for_event("blank_end");
    assert_eq!(
        app.count_events("blank_start"),
        2,
        "the kill must come during the blank screen"
    );
    app.look();
    app.keys_without_looking("enter");
    finish_visit(&mut app, 2, "3");

    app.open("run two-visits.toml --participant P1");
    app.keys("enter"); // Start visit 2.
    app.wait_for_sessions(2);
    app.keys_without_looking("enter");
    finish_visit(&mut app, 1, "6");

    app.open("run two-visits.toml --participant P1");
    app.keys("enter"); // Start visit 3.
    app.keys(by_tab::START_ANYWAY);
    app.wait_for_sessions(3);
    app.keys("escape");
    app.keys(by_tab::END_SESSION);
    app.close();

    export(&app);
    let trials = |columns| app.lab.rows("tidy/trials.csv", columns);
    let forms = trials("visit tag_form block_position").join(" ");
    assert_eq!(
        forms,
        "1,,1 1,B,2 1,B,2 1,B,2 1,own,3 1,own,3 2,A,1 2,A,1 2,A,1 2,own,2 2,own,2"
    );
    let minima = trials("minimum_moves");
    assert_eq!(minima[1..6], minima[6..]);
    assert_eq!(BTreeSet::from_iter(trials("start goal")).len(), 11);
    assert_eq!(
        app.lab
            .rows("tidy/summary.csv", "visit group status transfer_effort"),
        ["1,BA,completed,3", "2,BA,completed,6", "3,BA,interrupted,"]
    );
}

/// Plays a visit of the `two-visits` design to its end. `first_trial` is the number, within the
/// session, of the first trial after any practice.
fn finish_visit(app: &mut App, first_trial: usize, effort: &str) {
    for trial in first_trial..first_trial + 3 {
        app.solve_trial(trial);
    }
    let blocks_before = first_trial - 1;
    app.wait_for_events("block_end", blocks_before + 1);
    app.look();
    app.keys_without_looking("enter");
    for trial in first_trial + 3..first_trial + 5 {
        app.solve_trial(trial);
    }
    app.wait_for_events("block_end", blocks_before + 2);
    app.look();
    app.keys(&format!("{effort} enter"));
    app.close();
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_childrens_study_is_heard_and_keeps_every_answer_through_kills() {
    let mut app = lab_with("children");
    app.connect_loudspeakers();
    let recorder = app.sound.as_ref().unwrap().record();
    app.open("run children.toml --participant P1");
    kill_and_look(&mut app);
    for _ in 0..3 {
        app.leave_page();
    }
    app.click(RIGHT_ONE_OF_TWO);
    app.look();
    app.keys("enter");

    app.leave_page();
    for trial in 1..=5 {
        app.solve_trial(trial);
        app.look();
        app.keys("enter");
        if trial == 2 {
            app.leave_page();
        }
    }
    kill_and_look(&mut app);
    app.click(MIDDLE_ONE_OF_THREE);
    app.look();
    app.keys("enter");
    kill_and_look(&mut app);
    app.leave_page();
    app.close();

    assert!(recorder.finish().seconds_of_sound() > 15.0);
    export(&app);
    assert_eq!(
        app.lab.rows(
            "tidy/summary.csv",
            "status faults story_rule game_liked game_liked_value"
        ),
        ["completed,0,little on big,so-so,2"]
    );
    let first_page: f64 = app.lab.rows("tidy/pages.csv", "shown_ms")[0]
        .parse()
        .unwrap();
    assert!(first_page >= 8000.0, "{first_page}");
}
