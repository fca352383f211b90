//! Tests of what must work on every window system: X11, Wayland, and Windows as far as Wine can
//! stand in for it.

use crate::window::driver::places::{PEG_A, PEG_B, PEG_C};
use crate::window::driver::{App, System, sleep_ms, wait_until};

const TWO_TRIALS: &str = "\
    [[block]]
    instructions = ''
    trials = [{ disks = 2 }, { disks = 1 }]";

/// Plays a session with the mouse and the keyboard, kills the program in the second trial, and
/// resumes the session to its end.
fn play_kill_and_resume(system: System) -> App {
    let mut app = App::on(system, TWO_TRIALS);
    app.open_session();
    app.wait_for_board("AA");
    app.drag(PEG_A, PEG_C);
    app.wait_for_board("CA");
    app.keys("1 3"); // This attempt is a violation.
    app.keys("1 2");
    app.drag(PEG_C, PEG_B);
    app.wait_for_event("trial_end");
    app.look();
    app.keys("enter");
    app.wait_for_events("trial_start", 2);
    app.keys("1 3");
    app.kill_and_resume();
    app.look_at_resumed_trial();
    app.wait_for_board("C");
    app.keys("3 2");
    app.wait_for_events("trial_end", 2);
    app.look();
    app.keys("enter");
    app.close();

    let moves = [
        "1,A,C,legal,drag",
        "1,A,C,violation,keys",
        "1,A,B,legal,keys",
        "1,C,B,legal,drag",
        "2,A,C,legal,keys",
        "2,C,B,legal,keys",
    ];
    let columns = "trial from_peg to_peg outcome input";
    assert_eq!(app.rows("moves.csv", columns), moves);
    assert_eq!(app.rows("summary.csv", "status resumes"), ["completed,1"]);
    assert_eq!(app.count_events("computer"), 2);
    app.run_to_end("verify data").ok();
    app
}

/// Makes two drags of 300 ms: the first while the program runs, and the second while it is
/// suspended. Returns the duration that is logged for each drag.
fn drag_during_a_stall(app: &mut App) -> Vec<f64> {
    let drag_slowly = |app: &App, from, to| {
        app.press_mouse_at(from);
        sleep_ms(300);
        app.release_mouse_at(to);
    };
    app.open_session();
    app.wait_for_board("AA");
    drag_slowly(app, PEG_A, PEG_C);
    app.wait_for_board("CA");
    app.freeze();
    sleep_ms(100);
    drag_slowly(app, PEG_C, PEG_B);
    sleep_ms(100);
    app.unfreeze();
    app.wait_for_board("BA");
    app.end_by_signal();

    let stalls: u32 = app.rows("summary.csv", "stalls")[0].parse().unwrap();
    assert!(stalls >= 1, "the stall was not counted");
    let movements = app.rows("moves.csv", "movement_ms");
    movements.iter().map(|ms| ms.parse().unwrap()).collect()
}

fn assert_the_system_times_through_a_stall(system: System, stamp: &str) {
    let mut app = App::on(system, TWO_TRIALS);
    let movements = drag_during_a_stall(&mut app);
    assert!(movements[1] > 290.0, "{movements:?}");
    let columns = "pickup_stamp drop_stamp";
    assert_eq!(
        app.rows("moves.csv", columns)[1],
        format!("{stamp},{stamp}")
    );
}

/// Asserts that a trial's time limit is kept exactly while the window is hidden.
fn assert_a_hidden_window_keeps_its_deadline(system: System) {
    let mut app = App::on(
        system,
        "block = { instructions = '', time_limit_s = 5, trials = { disks = 2 } }",
    );
    app.open_session();
    app.wait_for_board("AA");
    let _cover = app.hide_window();
    wait_until("the board to be hidden", || app.board(2).is_none());
    assert_eq!(app.count_events("trial_end"), 0, "it was hidden too late");
    app.wait_for_scored_trial();
    assert_eq!(app.rows("trials.csv", "duration_ms"), ["5000.000"]);
}

/// Suspends the display during a fixation cross, and asserts that the trial's onset is logged only
/// once the display can show the board.
fn assert_an_onset_waits_for_a_frozen_display(system: System) {
    let mut app = App::on(
        system,
        "block = { fixation_ms = 1000, trials = { disks = 1 } }",
    );
    app.open_session();
    app.keys_without_looking("enter");
    app.wait_for_event("block_start");
    sleep_ms(300);
    app.freeze_display_for(2000);
    app.wait_for_event("trial_start");

    let time_of = |name: &str| -> f64 {
        let events = app.rows("events.csv", "event time_ms");
        let time = events.iter().find_map(|row| row.strip_prefix(name));
        time.unwrap().parse().unwrap()
    };
    let onset = time_of("trial_start,") - time_of("block_start,");
    assert!(onset > 2300.0, "{onset}");
}

#[test]
#[ignore = "needs Xvfb"]
fn x11_lets_an_onset_wait_for_a_frozen_server() {
    assert_an_onset_waits_for_a_frozen_display(System::X11);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_question_that_a_stall_keeps_off_the_screen_is_flagged() {
    let mut app = App::new("block = { instructions = 'Ready?', questions = { name = 'q' } }");
    app.open_session();
    app.freeze();
    app.keys_without_looking("enter");
    sleep_ms(800);
    app.unfreeze();
    app.wait_for_event("page");
    app.look();
    app.keys("3 enter");
    assert_eq!(app.rows("answers.csv", "maybe_late"), ["1"]);
    let late_times = app.rows("events.csv", "event detail");
    let is_that_stall = |row: &String| {
        let detail = row.strip_prefix("late_time,").unwrap_or("{}");
        let detail: serde_json::Value = serde_json::from_str(detail).unwrap();
        detail["by_ms"].as_f64() > Some(700.0)
    };
    assert!(late_times.iter().any(is_that_stall), "{late_times:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn x11_times_a_drag_that_is_made_during_a_stall() {
    assert_the_system_times_through_a_stall(System::X11, "x11_server");
}

#[test]
#[ignore = "needs Xvfb"]
fn x11_keeps_its_screen_saver_off_during_a_session_and_no_longer() {
    let mut app = App::new(
        "block = [
             { instructions = '', rest_s = 30, trials = { disks = 1 } },
             { trials = { disks = 1 } },
         ]",
    );
    app.open_session();
    app.set_screen_saver(1);
    app.solve_trial(1);
    app.look();
    app.keys("enter");
    app.wait_for_event("rest_start");
    sleep_ms(2500);
    assert!(!app.is_screen_saver_on());
    app.end_by_signal();
    wait_until("the screen saver", || app.is_screen_saver_on());
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn wayland_runs_a_session_through_a_kill() {
    let app = play_kill_and_resume(System::Wayland);
    let facts = app.rows("summary.csv", "display_server refresh_hz");
    assert_eq!(facts, ["wayland,60"]);
    let stamps = app.rows("moves.csv", "pickup_stamp drop_stamp").concat();
    assert!(stamps.contains("wayland"), "{stamps}");
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn wayland_times_a_drag_that_is_made_during_a_stall() {
    assert_the_system_times_through_a_stall(System::Wayland, "wayland_compositor");
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn wayland_lets_an_onset_wait_for_a_frozen_compositor() {
    assert_an_onset_waits_for_a_frozen_display(System::Wayland);
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn wayland_lets_a_hidden_window_keep_its_deadline() {
    assert_a_hidden_window_keeps_its_deadline(System::Wayland);
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn wayland_dropping_the_window_is_a_failure_that_says_how_to_go_on() {
    let mut app = App::on(System::Wayland, TWO_TRIALS);
    app.open_session();
    app.wait_for_board("AA");
    app.keys("1 3");
    app.freeze();
    app.kill_compositor();
    sleep_ms(500);
    app.unfreeze();
    assert_eq!(app.wait_for_exit(), Some(1));

    let session = app.session();
    let folder = session.strip_prefix(app.lab.path("")).unwrap().display();
    let messages = app.messages();
    assert!(
        messages.contains("connection to the display was lost"),
        "{messages}"
    );
    assert!(
        messages.contains(&format!("hanoi resume \"{folder}\"")),
        "{messages}"
    );
    assert_eq!(app.rows("summary.csv", "status"), ["interrupted"]);
    assert_eq!(app.rows("moves.csv", "to_peg"), ["C"]);
    assert_eq!(app.rows("trials.csv", "maybe_late"), ["1"]);
    let stall = &app.rows("summary.csv", "longest_stall_ms")[0];
    assert!(stall.parse::<f64>().unwrap() > 500.0, "{stall}");
    app.run_to_end("demo")
        .fails(1, "WAYLAND_DISPLAY is wayland-test, which does not answer");
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn wayland_is_tested_for_timing_as_far_as_it_allows() {
    App::on(System::Wayland, "")
        .run_to_end("timing")
        .ok()
        .says("display server wayland, 60 Hz")
        .says("timed by a thread of their own")
        .says("lets no program press keys");
}

#[test]
#[ignore = "needs Xvfb, Wine and the Windows build"]
fn windows_runs_a_session_through_a_kill() {
    let app = play_kill_and_resume(System::Windows);
    let facts = app.rows("summary.csv", "display_server operating_system");
    assert!(
        facts[0].starts_with("windows,") && facts[0].contains("Windows 10"),
        "{facts:?}"
    );
    let stamps = app.rows("moves.csv", "pickup_stamp drop_stamp").concat();
    assert!(stamps.contains("windows"), "{stamps}");
}

/// Wine produces raw input on the window's thread. So under Wine the true time of a drag during a
/// stall is lost, and the program can only flag the row.
#[test]
#[ignore = "needs Xvfb, Wine and the Windows build"]
fn windows_flags_a_drag_that_is_made_during_a_stall() {
    let mut app = App::on(System::Windows, TWO_TRIALS);
    drag_during_a_stall(&mut app);
    assert_eq!(app.rows("moves.csv", "maybe_late")[1], "1");
    let late_ms: f64 = app.rows("moves.csv", "late_ms")[1].parse().unwrap();
    assert!(
        late_ms >= 400.0,
        "the press was 400 ms before the stall's end"
    );
    app.run_to_end("report data --out r.html").ok();
    assert!(
        app.lab
            .read("r.html")
            .contains("ms late in trial 1 (attempt")
    );
}

#[test]
#[ignore = "needs Xvfb, Wine and the Windows build"]
fn windows_lets_a_hidden_window_keep_its_deadline() {
    assert_a_hidden_window_keeps_its_deadline(System::Windows);
}

#[test]
#[ignore = "needs Xvfb, Wine and the Windows build"]
fn windows_leaves_no_console_open_beside_a_session() {
    let app = App::on(System::Windows, TWO_TRIALS);
    app.open_with_own_console("run s.toml --participant P1");
    app.wait_for_board("AA");
    assert_eq!(app.count_windows(), 1);
}

#[test]
#[ignore = "needs Xvfb, Wine and the Windows build"]
fn windows_runs_the_commands_and_gives_their_status() {
    let app = App::on(System::Windows, "");
    let hanoi = |arguments| app.run_to_end(arguments);
    hanoi("init graded").ok();
    hanoi("check graded.toml").ok().says("minimum");
    hanoi("check missing.toml").fails(2, "missing.toml");
    hanoi("simulate graded.toml --participants 2 --seed 1").ok();
    hanoi("verify data").ok();
    hanoi("report data --out r.html").ok();
    hanoi("export data --out bids --format bids").ok();
    hanoi("timing").ok().says("Error of an injected key's time");

    // The Linux program must recognise the export that the Windows program wrote, and replace it.
    assert!(!app.lab.read("bids/.hanoi-export.json").contains('\\'));
    app.lab.hanoi("export data --out bids --format bids").ok();
    app.lab.hanoi("verify data").ok();
}

const THREE_ONSETS: &str = "\
    [[block]]
    instructions = ''
    probe = { every_s = 0.6, window_ms = 200, signal = 'flash' }
    interrupt = { after_move = 1, warning_ms = 0, duration_s = 0.5 }
    trials = { disks = 2 }";

/// Asserts what has timed a board, a flash, and a board's return from an interruption.
fn assert_onsets_are_timed_by(app: &mut App, source: &str) {
    app.open_session();
    app.wait_for_event("probe_miss");
    app.keys("1 3");
    app.wait_for_event("interruption_end");
    app.keys("1 2");
    app.end_by_signal();
    assert_eq!(app.rows("trials.csv", "onset_source"), [source]);
    assert_eq!(app.rows("probes.csv", "onset_source")[0], source);
    assert_eq!(app.rows("moves.csv", "resumption_source"), ["", source]);
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn wayland_reports_when_each_onset_reached_the_screen() {
    let mut app = App::on(System::Wayland, THREE_ONSETS);
    assert_onsets_are_timed_by(&mut app, "wayland_presentation");
}

#[test]
#[ignore = "needs Xvfb"]
fn x11_reports_onsets_only_for_a_monitor_that_has_a_refresh_rate() {
    assert_onsets_are_timed_by(&mut App::new(THREE_ONSETS), "window");
    let mut app = App::new(THREE_ONSETS);
    app.give_refresh_rate();
    assert_onsets_are_timed_by(&mut app, "x11_present");
}

#[test]
#[ignore = "needs Xvfb"]
fn x11_gets_the_board_again_after_another_window_has_covered_it() {
    let mut app = App::new(TWO_TRIALS);
    app.open_session();
    app.wait_for_board("AA");
    app.cover_and_uncover();
    app.wait_for_board("AA");
}
