//! Tests of a researcher's everyday work: the start screen, replays and resumed sessions.

use std::fs;
use std::path::Path;

use rustix::fs::{CWD, Mode, mkfifoat};

use super::driver::{App, by_tab, colours, desk, places};
use crate::support::{copy, files, project_path, rows};

#[test]
#[ignore = "needs Xvfb"]
fn the_start_screen_goes_through_a_session_to_an_export() {
    let mut app = App::without_study();
    app.open_start_screen();
    app.keys("p 1 enter"); // Enter the participant ID.
    app.keys("enter"); // Leave the instructions.
    app.keys("1 enter"); // Choose one disk.
    app.wait_for_board("A");
    assert!(
        app.shows(colours::BACKGROUND, places::TOP_EDGE),
        "a session fills the monitor"
    );
    app.keys("1 2");
    app.keys("enter"); // Leave the trial's result.
    app.keys(by_tab::FINISH);
    app.keys("enter"); // Go back to the start screen.

    app.click_and_look(desk::RESULTS_TAB);
    app.keys(by_tab::EXPORT_CSV);
    let exported = app.wait_for_rows(
        "data/hanoi.results/csv/trials.csv",
        "participant_id disks solved",
    );
    assert_eq!(exported, ["p1,1,1"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_session_needs_no_keyboard() {
    let mut app = App::new(
        "field = { name = 'age', type = 'number' }

         [[block]]
         trials = [{ choose_disks = [1, 2] }]",
    );
    app.open("run s.toml");
    let clicks = [
        // Enter the participant ID.
        places::SHOW_KEYBOARD_BUTTON,
        places::KEYBOARD_1,
        places::START_AFTER_ID,
        // Enter the age.
        places::KEYPAD_1,
        places::ONLY_BUTTON,
        // Leave the instructions.
        places::ONLY_BUTTON,
        // Choose the number of disks.
        places::ONE_DISK_BUTTON,
        places::ONLY_BUTTON,
        // Solve the trial.
        places::PEG_A,
        places::PEG_B,
        places::CONTINUE_AFTER_SOLVING,
    ];
    for place in clicks {
        app.click_and_look(place);
    }
    assert_eq!(
        app.rows("summary.csv", "participant_id age problems_solved status"),
        ["1,1,1,completed"]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_replay_shows_each_state_and_writes_nothing() {
    let mut app = App::without_study();
    let data = app.lab.path("data");
    copy(&project_path("tests/formats/1/completed"), &data);
    let before = files(&data);
    let moves = app.rows("moves.csv", "trial state_after");
    let first_trial_states: Vec<&str> = moves
        .iter()
        .filter_map(|row| row.strip_prefix("1,"))
        .collect();
    assert!(first_trial_states.len() > 2);

    // A replay starts playing as soon as it opens.
    app.open_without_looking("replay data");
    app.wait_for_passing_board(first_trial_states[0]);
    app.keys("space home"); // Pause the replay, and go back to its start.
    for state in first_trial_states {
        app.keys("right");
        app.wait_for_board(state);
    }
    assert_eq!(files(&data), before);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cut_session_of_every_released_format_resumes() {
    for format in fs::read_dir(project_path("tests/formats")).unwrap() {
        let mut app = App::without_study();
        copy(&format.unwrap().path().join("cut"), &app.lab.path("data"));
        app.open("resume data");
        app.keys("enter");
        app.look_at_resumed_trial();
        let state = app.rows("moves.csv", "state_after").pop().unwrap();
        app.wait_for_board(&state);
        app.keys("escape");
        app.keys(by_tab::END_SESSION);
        app.close();
        assert_eq!(app.rows("trials.csv", "outcome resumes"), ["interrupted,1"]);
        app.lab.hanoi("verify data").ok();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_at_scale_two_stays_within_a_small_monitor() {
    let mut app = App::without_study();
    app.open_at_scale_two("demo 3");
    app.wait_for_board("AAA");
    app.keys("x");
    app.wait_for_board("BAA");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_start_screen_opens_on_the_study_last_used() {
    let mut app = App::new(
        "consent = 'May we?'
         block = { trials = { disks = 1 } }",
    );
    app.open("run s.toml --participant P1");
    app.keys("enter");
    app.open("run --participant P1 --data scratch");
    app.open_start_screen();
    app.keys("p 2 enter");
    app.keys("enter");
    let sessions = app.lab.sessions("data/s");
    assert_eq!(sessions.len(), 2);
    for session in sessions {
        let events = rows(session.join("events.csv"), "event");
        assert_eq!(events[..3], ["session_start", "page", "consent"]);
    }

    fs::remove_file(app.lab.path("s.toml")).unwrap();
    app.open_start_screen();
    app.keys("p 3 enter");
    app.keys("enter");
    assert_eq!(
        app.lab.sessions("").len(),
        3,
        "no other study takes the place of one that has gone"
    );

    app.click_and_look(desk::REMOVE_FROM_LIST);
    app.open_start_screen();
    app.keys("p 4 enter");
    assert_eq!(
        app.lab.sessions("data/hanoi").len(),
        1,
        "the study stays removed"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_start_screen_answers_while_its_data_folder_hangs() {
    let mut app = App::without_study();
    let stuck = app.lab.path("data/hanoi/stuck");
    make_file_that_hangs(&stuck.join("events.csv"));
    app.open_start_screen();
    app.keys("p 1 enter");
    assert_eq!(app.lab.sessions("data"), [stuck], "the start has to wait");

    assert!(!app.shows(colours::CHOSEN_ANSWER, desk::IN_THE_RESULTS_TAB));
    app.click_and_look(desk::RESULTS_TAB);
    assert!(app.shows(colours::CHOSEN_ANSWER, desk::IN_THE_RESULTS_TAB));
    app.ask_window_to_close();
    assert_eq!(app.wait_for_exit(), Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_data_folder_that_hangs_can_be_changed_for_another() {
    let mut app = App::new("block = { trials = { disks = 1 } }");
    app.lab
        .hanoi("simulate s.toml --participants 1 --seed 1 --data other")
        .ok();
    app.open_session();
    app.open_start_screen();
    make_file_that_hangs(&app.lab.path("data/s/stuck/events.csv"));
    app.click_and_look(desk::RESULTS_TAB);
    app.keys(by_tab::CHANGE_DATA_FOLDER);
    app.type_text("other");
    app.keys("enter");
    app.click_and_look(desk::RESULTS_TAB);
    app.keys(by_tab::EXPORT_CSV);
    let exported = app.wait_for_rows("other/s.results/csv/summary.csv", "participant_id");
    assert_eq!(exported, ["SIM001"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_report_under_way_holds_back_a_session_and_the_first_close() {
    let mut app = App::new("block = { trials = { disks = 1 } }");
    app.open_session();
    app.open_start_screen();
    make_file_that_hangs(&app.lab.path("data/s.results/report.html"));
    app.click_and_look(desk::RESULTS_TAB);
    app.keys("enter");

    app.click_and_look(desk::RUN_TAB);
    app.keys("p 2 enter");
    app.ask_window_to_close();
    app.click_and_look(desk::RESULTS_TAB);
    assert!(app.shows(colours::CHOSEN_ANSWER, desk::IN_THE_RESULTS_TAB));
    assert_eq!(app.lab.sessions("data").len(), 1);
    app.ask_window_to_close();
    assert_eq!(app.wait_for_exit(), Some(0));
}

/// Creates a named pipe that nobody writes to. A program that opens it waits for ever, as on a
/// network drive that hangs.
fn make_file_that_hangs(path: &Path) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    mkfifoat(CWD, path, Mode::RWXU).unwrap();
}
