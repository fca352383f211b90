//! Tests of probes: the flashes and tones of a second task, and the key presses that answer them.

use crate::window::driver::places::{BETWEEN_A_AND_B, ON_THE_FLASH, PEG_A, PEG_B, PEG_C};
use crate::window::driver::{App, KeyCode, colours, wait_until, watch_until};

/// Waits until a flash is on the screen and its onset has been logged. Without the second wait, a
/// test could respond before the onset is timed, which no person can do.
fn wait_for_flash(app: &App) {
    watch_until("a flash", || app.shows(colours::INK, ON_THE_FLASH));
    wait_until("its onset", || app.events().ends_with(" probe"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_flash_and_its_response_leave_a_dragged_disk_in_hand_and_a_late_one_leaves_the_result() {
    let mut app = App::new(
        "keys.log = 'x'
         [[block]]
         instructions = ''
         probe = { every_s = 3, signal = 'flash', window_ms = 3000 }
         trials = { disks = 1 }",
    );
    app.open_session();
    app.carry_disk(PEG_A, BETWEEN_A_AND_B, 1);
    wait_for_flash(&app);
    app.hold_key(KeyCode::SPACE);
    app.release_key(KeyCode::SPACE);
    app.keys_without_looking("x");
    wait_until("the flash to end", || {
        !app.shows(colours::INK, ON_THE_FLASH)
    });
    assert_eq!(app.board(1), None, "the disk is still in the air");
    app.release_mouse_at(PEG_C);

    wait_for_flash(&app);
    app.drag(PEG_C, PEG_B);
    app.wait_for_event("trial_end");
    app.keys("space");
    app.assert_events_end_with("trial_end key");
    app.keys("enter");
    app.close();
    assert_eq!(app.rows("moves.csv", "outcome input"), ["legal,drag"; 2]);
    assert_eq!(
        app.rows("probes.csv", "outcome disk_in_hand whole_window"),
        ["hit,1,1", ",0,0"]
    );
    assert_eq!(app.count_events("key"), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_response_and_a_logged_key_just_after_a_time_out_are_logged_and_leave_the_result() {
    let mut app = App::new(
        "keys.log = 'x'
         [[block]]
         instructions = ''
         time_limit_s = 4
         probe = { every_s = 3, signal = 'flash', window_ms = 3000 }
         trials = { disks = 1 }",
    );
    app.open_session();
    app.wait_for_event("trial_end");
    app.keys("space x");
    app.assert_events_end_with("probe trial_end key key");
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn each_tone_that_is_logged_is_heard() {
    let mut app = App::new("block = { instructions = '', probe = 1, trials = { disks = 1 } }");
    app.connect_loudspeakers();
    let recorder = app.sound.as_ref().unwrap().record();
    app.open_session();
    app.wait_for_events("probe_miss", 3);
    app.keys("escape");
    let heard = recorder.finish().seconds_of_tone(1000.0);
    // A tone that begins just after the pause is heard and logged as a sound, but is no probe.
    let played = 0.1 * app.count_events("sound") as f64;
    assert!(
        (0.6 * played..1.3 * played).contains(&heard),
        "{heard} of {played}"
    );
}
