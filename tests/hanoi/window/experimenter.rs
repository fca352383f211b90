//! The experimenter's chord.

use super::driver::{App, by_tab};

const CHORD: &str = "ctrl+shift+e";

#[test]
#[ignore = "needs Xvfb"]
fn the_chord_skips_a_trial_with_a_note_and_that_is_no_failure() {
    let mut app = App::new(
        "[[block]]
         instructions = ''
         trials = [{ disks = 2 }, { disks = 1 }]",
    );
    app.open_session();
    app.keys("1 3");
    app.keys(CHORD);
    assert_eq!(app.board(2), None, "the board is hidden");
    app.type_text("phone rang 1 2");
    app.keys(by_tab::SKIP_TRIAL);
    app.keys("enter"); // the participant goes on
    app.solve_trial(2);
    app.look();
    app.keys("enter");
    app.close();

    assert_eq!(
        app.rows("trials.csv", "outcome moves"),
        ["skipped,1", "solved,1"]
    );
    assert_eq!(
        app.rows("summary.csv", "problems problems_solved notes status"),
        ["1,1,phone rang 1 2,completed"]
    );
    app.lab.hanoi("verify data").ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn in_a_kiosk_only_the_chord_ends_the_session() {
    let mut app = App::new(
        "kiosk = true

         [[block]]
         instructions = ''
         trials = [{ disks = 2 }]",
    );
    app.open_session();
    app.ask_window_to_close();
    app.look();
    app.keys(by_tab::END_SESSION); // there is no such button, so it goes on
    app.wait_for_board("AA");
    assert_eq!(app.count_events("session_end"), 0);

    app.keys(CHORD);
    app.keys("shift+tab enter"); // the last button
    app.wait_for_event("session_end");
    app.keys("enter escape");
    app.keys_without_looking(CHORD);
    assert_eq!(app.wait_for_exit(), Some(0));
    assert_eq!(app.rows("trials.csv", "outcome"), ["interrupted"]);
}
