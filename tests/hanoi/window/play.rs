//! Tests that play sessions as a participant does, with the mouse and the keyboard.

use super::driver::places::{
    BETWEEN_A_AND_B, BOTTOM_DISK_ON_A, LOWER_ON_PEG_B, OFF_THE_BOARD, PEG_A, PEG_B, PEG_C,
    THROUGH_THE_ANSWERS,
};
use super::driver::{App, KeyCode, by_tab, colours, sleep_ms};

const THREE_DISKS: &str = "[[block]]\ntrials = [{ disks = 3 }]";

#[test]
#[ignore = "needs Xvfb"]
fn the_built_in_session_is_played_by_drag_click_and_keys() {
    let mut app = App::without_study();
    app.open("run");
    app.keys("0 0 7 space enter"); // Enter the participant ID.
    app.keys("space"); // Leave the instructions.
    app.keys("2 right enter"); // Choose three disks.
    app.wait_for_board("AAA");

    app.drag(BOTTOM_DISK_ON_A, PEG_B);
    app.drag(PEG_A, PEG_B);
    app.drag(PEG_A, PEG_B);
    app.wait_for_board("BAA");
    for peg in [PEG_A, PEG_C, PEG_B, PEG_C] {
        app.click(peg);
    }
    app.wait_for_board("CCA");
    app.keys("1 2 pad3 1 3 2 1 2");
    app.wait_for_board("BBB");
    app.keys("enter"); // Leave the trial's result.
    app.keys("right enter"); // Move from Again to Finish, and press it.
    app.close();

    let move_columns = "disk from_peg to_peg outcome reason input state_after";
    assert_eq!(
        app.rows("moves.csv", move_columns),
        [
            "3,A,,violation,covered_disk,click,AAA",
            "1,A,B,legal,,drag,BAA",
            "2,A,B,violation,larger_on_smaller,drag,BAA",
            "2,A,C,legal,,click,BCA",
            "1,B,C,legal,,click,CCA",
            "3,A,B,legal,,keys,CCB",
            "1,C,A,legal,,keys,ACB",
            "2,C,B,legal,,keys,ABB",
            "1,A,B,legal,,keys,BBB",
        ]
    );
    let trial_columns =
        "participant_id outcome optimal moves violations_larger_on_smaller violations_covered_disk";
    assert_eq!(
        app.rows("trials.csv", trial_columns),
        ["007,solved,1,7,1,1"]
    );
    assert_eq!(
        app.rows("summary.csv", "status focus_losses"),
        ["completed,0"]
    );
    assert!(app.read("session.json").contains(r#""width": 1024.0"#));
    app.lab.hanoi("verify data").ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_demo_is_clicked_through_stepped_back_and_left_to_play() {
    let mut app = App::without_study();
    app.open("demo 2");
    app.wait_for_board("AA");
    for state in ["CA", "CB", "BB", "BB"] {
        app.click(PEG_B);
        app.wait_for_board(state);
    }
    app.keys("backspace backspace");
    app.wait_for_board("CA");
    app.keys("x");
    app.wait_for_board("CB");
    app.keys("backspace backspace p");
    app.wait_for_board("BB");

    app.open("demo");
    app.wait_for_board("AAAAAAAA");
    app.click(PEG_C);
    app.wait_for_board("CAAAAAAA");
    assert!(!app.has_data_folder());
}

#[test]
#[ignore = "needs Xvfb"]
fn no_disk_hangs_in_mid_air() {
    const DISKS: usize = 3;
    let mut app = App::new(THREE_DISKS);
    app.open("run s.toml --participant P1 --windowed");
    app.keys("enter");
    app.wait_for_board("AAA");

    // A disk that is released off the board goes back to its peg.
    app.drag(PEG_A, OFF_THE_BOARD);
    app.wait_for_board("AAA");

    // Neither the right mouse button nor a key disturbs a drag.
    app.carry_disk(PEG_A, BETWEEN_A_AND_B, DISKS);
    app.right_click();
    app.keys("3");
    app.release_mouse_at(PEG_B);
    app.wait_for_board("BAA");
    app.keys("2 1");

    // When the window loses the focus, the dragged disk goes back to its peg.
    app.carry_disk(PEG_A, BETWEEN_A_AND_B, DISKS);
    app.lose_focus();
    app.wait_for_board("AAA");
    app.release_mouse();
    app.regain_focus();
    app.wait_for_still_screen();

    // When the window shrinks during a drag, the disk lands on the peg that is now under the
    // pointer. Peg C is now where peg B was.
    app.carry_disk(PEG_A, BETWEEN_A_AND_B, DISKS);
    app.resize_window(600, 400);
    app.wait_for_still_screen();
    app.release_mouse_at(PEG_B);

    app.wait_for_events("attempt", 5);
    app.wait_for_still_screen();
    assert_eq!(
        app.rows("moves.csv", "outcome reason input state_after"),
        [
            "cancelled,off_peg,drag,AAA",
            "legal,,drag,BAA",
            "legal,,keys,AAA",
            "cancelled,interrupted,drag,AAA",
            "legal,,drag,CAA",
        ]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_key_counts_once_and_a_stalled_window_loses_nothing() {
    const UNTIL_A_KEY_REPEATS_MS: u64 = 1000;
    const ROUND_TRIPS: usize = 100;
    let mut app = App::new(THREE_DISKS);
    app.open_session();
    app.keys("enter");
    app.wait_for_board("AAA");

    app.hold_key(KeyCode::DIGIT_1);
    sleep_ms(UNTIL_A_KEY_REPEATS_MS);
    app.release_key(KeyCode::DIGIT_1);
    app.keys("2");

    app.freeze();
    for _ in 0..ROUND_TRIPS {
        app.drag(PEG_B, PEG_C);
        app.click(PEG_C);
        app.click(LOWER_ON_PEG_B);
    }
    app.unfreeze();

    app.wait_for_events("attempt", 1 + 2 * ROUND_TRIPS);
    app.wait_for_still_screen();
    let moves = app.rows("moves.csv", "outcome input to_peg");
    assert_eq!(moves[0], "legal,keys,B");
    assert_eq!(
        moves[1..],
        ["legal,drag,C", "legal,click,B"].repeat(ROUND_TRIPS)
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_timed_grouped_study_with_consent_and_a_rating_is_played() {
    let mut app = App::new(
        "consent = 'May we?'
         field = { name = 'age', min = 5 }
         group = [{ name = 'quick', time_limit_s = 1.5 }, { name = 'slow' }]

         [[block]]
         name = 'b'
         trials = [{ disks = 3 }]
         questions = [
             { name = 'skipped', required = false },
             { name = 'effort', required = false },
         ]",
    );
    app.open_session();
    app.keys(by_tab::DECLINE_CONSENT);
    app.close();
    assert!(!app.has_data_folder(), "declining stores nothing");

    app.open("run s.toml --participant P1 --group quick --pilot");
    app.keys("enter"); // Give consent.
    app.keys("4 enter"); // This age is below the minimum.
    app.keys("2 enter"); // The age is now 42.
    app.keys("enter"); // Leave the instructions.
    app.wait_for_event("trial_end");
    app.look();
    app.keys("enter"); // Leave the trial's result.
    app.keys("enter enter"); // A double press must skip no question.
    app.keys(by_tab::SKIP_QUESTION);
    app.keys("5 right enter");
    app.close();
    assert_eq!(
        app.rows("trials.csv", "group origin outcome duration_ms"),
        ["quick,pilot,time_limit,1500.000"]
    );
    assert_eq!(
        app.rows("summary.csv", "status age b_skipped b_effort"),
        ["completed,42,,6"]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_button_box_plays_and_answers() {
    let mut app = App::new(
        "keys = { pegs = ['b', 'y', 'r'], continue = 't' }

         [[block]]
         trials = { disks = 1 }
         questions = { name = 'q' }",
    );
    app.open_session();
    app.keys("t");
    app.keys("1 2 b r r y"); // The digits do nothing. The letters move A to C, and C to B.
    app.keys("t");
    app.keys("r r r b t"); // Go three steps up the scale, and one down.
    assert_eq!(app.rows("summary.csv", "moves block1_q"), ["2,2"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn long_text_is_paged_through_and_a_chosen_answer_comes_into_view() {
    let consent = "A line.\n\n".repeat(14);
    let choices: Vec<String> = (1..=24)
        .map(|number| format!("A rather long answer, number {number}"))
        .collect();
    let mut app = App::new(&format!(
        "consent = {consent:?}
         field = {{ name = 'q', choices = {choices:?} }}
         block = {{ trials = {{ disks = 1 }} }}"
    ));
    app.open_session();
    app.keys("space");
    assert!(
        !app.has_data_folder(),
        "the end of the text has not been shown"
    );
    for _ in 0..3 {
        app.keys("space");
        if app.has_data_folder() {
            break;
        }
    }
    assert!(app.has_data_folder());

    app.keys(&"right ".repeat(22));
    assert!(app.shows(colours::CHOSEN_ANSWER, THROUGH_THE_ANSWERS));
    app.keys("enter");
    assert!(app.event_details().contains(r#"number 22","latency_ms""#));
}
