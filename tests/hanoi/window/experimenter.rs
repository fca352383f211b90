//! Tests of the experimenter's shortcut, Ctrl+Shift+E, and of the page that it opens.

use super::driver::by_tab::{self, EXPERIMENTER};
use super::driver::places::INSIDE_THE_FRAME;
use super::driver::{App, desk};

#[test]
#[ignore = "needs Xvfb"]
fn the_shortcut_skips_a_trial_with_a_note_and_that_is_no_failure() {
    let mut app = App::new(
        "[[block]]
         instructions = ''
         trials = [{ disks = 2 }, { disks = 1 }]",
    );
    app.open_session();
    app.keys("1 3");
    app.keys(EXPERIMENTER);
    assert_eq!(app.board(2), None, "the board is hidden");
    app.type_text("phone rang 1 2");
    app.keys(by_tab::SKIP_TRIAL);
    app.keys("enter"); // The participant goes on.
    app.solve_trial(2);
    app.look();
    app.keys("enter");
    app.close();

    assert_eq!(
        app.rows("trials.csv", "outcome moves"),
        ["skipped,1", "solved,1"]
    );
    assert_eq!(
        app.rows(
            "summary.csv",
            "problems problems_solved skipped_trials notes"
        ),
        ["1,1,1,phone rang 1 2"]
    );
    app.lab.hanoi("verify data").ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn nothing_that_a_participant_presses_leads_to_the_researchers_window() {
    let mut app = App::new("consent = 'May we?'\nblock = { instructions = '', trials.disks = 1 }");
    app.open("edit s.toml");
    app.click_and_look(desk::BACK);
    let assert_only_the_shortcut_leaves = |app: &App| {
        let last_screen = app.picture(INSIDE_THE_FRAME);
        for key in ["escape", "enter", "space"] {
            app.keys(key);
            assert!(app.picture(INSIDE_THE_FRAME) == last_screen, "{key}");
        }
        app.keys(EXPERIMENTER);
        assert!(app.picture(INSIDE_THE_FRAME) != last_screen);
    };

    app.keys("p 1 enter");
    app.keys("escape");
    app.keys(by_tab::DECLINE_CONSENT);
    assert_only_the_shortcut_leaves(&app);

    app.keys("p 2 enter");
    app.keys("enter");
    app.solve_trial(1);
    app.look();
    app.keys("enter");
    app.wait_for_event("session_end");
    assert_only_the_shortcut_leaves(&app);
}
