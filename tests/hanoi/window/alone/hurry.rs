//! Tests of hurried input. A press that was meant for one screen must do nothing on the next.

use crate::support::rows;
use crate::window::driver::places::{
    AGREE_BUTTON, BOTTOM_DISK_ON_A, CONTINUE_AFTER_DEMO, ONLY_BUTTON, PEG_A, PEG_B,
};
use crate::window::driver::{App, sleep_ms};

#[test]
#[ignore = "needs Xvfb"]
fn a_double_click_lifts_no_disk() {
    const BETWEEN_CLICKS_MS: u64 = 90;
    let mut app = App::new(
        "[[block]]
         instructions = 'Go'
         trials = [{ start = 'BBB', goal = 'CCC' }]",
    );
    app.open_session();
    app.click(ONLY_BUTTON);
    app.wait_for_event("trial_start");
    sleep_ms(BETWEEN_CLICKS_MS);
    app.click(ONLY_BUTTON);
    app.look();
    app.assert_events_end_with("trial_start");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_double_click_or_a_double_space_skips_no_page() {
    let click: fn(&App) = |app| app.click(ONLY_BUTTON);
    let space: fn(&App) = |app| app.keys_without_looking("space");
    for press in [click, space] {
        for between_presses_ms in [0, 60, 300] {
            let mut app = App::new(
                "[[block]]
                 instructions = 'One'
                 trials = [{ disks = 1, instructions = 'Two' }]",
            );
            app.open_session();
            press(&app);
            sleep_ms(between_presses_ms);
            press(&app);
            app.look();
            assert!(
                app.events().ends_with("block_start"),
                "after {between_presses_ms} ms"
            );
            press(&app);
            app.wait_for_event("trial_start");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_double_enter_on_the_id_is_no_consent() {
    const BETWEEN_PRESSES_MS: u64 = 120;
    let mut app = App::new(
        "consent = 'Agree?'
         block = { trials = { disks = 1 } }",
    );
    app.open("run s.toml");
    app.keys_without_looking("p 1 enter");
    sleep_ms(BETWEEN_PRESSES_MS);
    app.keys("enter");
    assert!(!app.has_data_folder());
    app.keys("enter");
    assert!(app.events().starts_with("session_start page consent"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_quick_first_move_and_quick_clicks_through_a_demo_count() {
    const BETWEEN_CLICKS_MS: u64 = 60;
    let mut app = App::new(
        "[[block]]
         trials = [{ disks = 1 }, { disks = 3, mode = 'demo' }]",
    );
    app.open_session();
    app.click(ONLY_BUTTON);
    app.wait_for_event("trial_start");
    app.drag(PEG_A, PEG_B);
    app.look();
    app.keys("enter");

    // Seven clicks make the demo's seven moves. The eighth lands on the button that has just
    // appeared.
    for _ in 0..8 {
        app.click(CONTINUE_AFTER_DEMO);
        sleep_ms(BETWEEN_CLICKS_MS);
    }
    app.look();
    assert_eq!(
        app.rows("trials.csv", "outcome moves"),
        ["solved,1", "solved,7"]
    );
    app.assert_events_end_with("trial_end");

    app.click(CONTINUE_AFTER_DEMO);
    app.wait_for_event("session_end");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_that_comes_just_after_a_screen_has_timed_out_skips_no_page() {
    let mut app = App::new(
        "[[block]]
         rest_s = 1
         trials = { disks = 1 }

         [[block]]
         instructions = 'Two'
         trials = { disks = 1 }",
    );
    app.open_session();
    app.keys("enter");
    app.keys("1 2");
    app.keys_without_looking("enter");
    app.wait_for_event("rest_end");
    app.keys("space");
    app.assert_events_end_with("rest_end");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_first_trial_waits_for_the_window_to_fill_the_monitor() {
    let mut app = App::new(
        "[[block]]
         instructions = ''
         trials = [{ disks = 1 }]",
    );
    app.open_session();

    // While the window manager is suspended, the window keeps the start screen's small size.
    app.open_start_screen();
    app.freeze_window_manager();
    app.keys("p 2 enter");
    app.unfreeze_window_manager();
    app.wait_for_sessions(2);
    app.wait_for_event("trial_start");

    for session in app.lab.sessions("data") {
        let mut windows = rows(session.join("events.csv"), "event detail");
        windows.retain(|event| event.starts_with("window"));
        assert_eq!(windows.len(), 1, "{windows:?}");
        assert!(windows[0].contains(r#""height":600.0"#), "{windows:?}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_second_click_of_a_double_click_is_no_attempt() {
    let mut app =
        App::new("block = { instructions = '', trials = { start = 'BAC', goal = 'CCC' } }");
    let double_click = |app: &App, place| {
        app.click(place);
        sleep_ms(150);
        app.click_and_look(place);
    };
    app.open_session();
    app.click_and_look(PEG_B);
    double_click(&app, BOTTOM_DISK_ON_A);
    double_click(&app, BOTTOM_DISK_ON_A);
    app.click_and_look(PEG_A);
    double_click(&app, PEG_B);
    app.assert_events_end_with("attempt");
    assert_eq!(
        app.rows("moves.csv", "outcome reason state_after"),
        ["legal,,AAC", "violation,covered_disk,AAC", "legal,,BAC"]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn consent_cannot_be_clicked_before_its_end_has_been_shown() {
    let text = "A line.\n\n".repeat(15);
    let mut app = App::new(&format!(
        "consent = {text:?}
         block = {{ trials = {{ disks = 1 }} }}"
    ));
    app.open_session();
    app.click(AGREE_BUTTON);
    app.wait_for_still_screen();
    app.click(AGREE_BUTTON);
    app.look();
    assert!(
        !app.has_data_folder(),
        "the first click scrolls, and the second comes too soon after it"
    );
    app.click(AGREE_BUTTON);
    app.wait_for_event("consent");
}
