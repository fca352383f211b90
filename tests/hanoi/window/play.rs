//! What a participant does.

use rustix::process::Signal;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT,
};

use super::{A, B, C, Seat, sleep};

const ATTEMPT: &str = "disk from_peg to_peg outcome reason input state_after";
const BOTTOM_OF_A: (f32, f32) = (0.167, 0.74);

#[test]
#[ignore = "needs Xvfb"]
fn the_built_in_session_is_played_by_drag_click_and_keys() {
    let mut seat = Seat::new("");
    seat.open("run")
        .keys("0 0 7 space enter")
        .keys("space")
        .keys("2 right enter")
        .await_board("AAA");
    seat.drag(BOTTOM_OF_A, B)
        .drag(A, B)
        .drag(A, B)
        .await_board("BAA");
    seat.click(A).click(C).click(B).click(C).await_board("CCA");
    seat.keys("1 2 pad3 1 3 2 1 2")
        .await_board("BBB")
        .keys("enter")
        .keys("right enter")
        .close();
    let expected = [
        "3,A,,violation,covered_disk,click,AAA",
        "1,A,B,legal,,drag,BAA",
        "2,A,B,violation,larger_on_smaller,drag,BAA",
        "2,A,C,legal,,click,BCA",
        "1,B,C,legal,,click,CCA",
        "3,A,B,legal,,keys,CCB",
        "1,C,A,legal,,keys,ACB",
        "2,C,B,legal,,keys,ABB",
        "1,A,B,legal,,keys,BBB",
    ];
    assert_eq!(seat.rows("moves.csv", ATTEMPT), expected);
    let scores =
        "participant_id outcome optimal moves violations_larger_on_smaller violations_covered_disk";
    assert_eq!(seat.rows("trials.csv", scores), ["007,solved,1,7,1,1"]);
    assert_eq!(
        seat.rows("summary.csv", "status focus_losses"),
        ["completed,0"]
    );
    assert!(
        std::fs::read_to_string(seat.session().join("session.json"))
            .unwrap()
            .contains("\"width\": 1024.0")
    );
    seat.lab.hanoi("verify data").ok();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_demo_is_clicked_through_stepped_back_and_left_to_play() {
    let mut seat = Seat::new("");
    seat.open("demo 2").await_board("AA");
    for state in ["CA", "CB", "BB", "BB"] {
        seat.click(B).await_board(state);
    }
    seat.keys("backspace backspace")
        .await_board("CA")
        .keys("x")
        .await_board("CB")
        .keys("backspace backspace p")
        .await_board("BB");
    seat.open("demo")
        .await_board("AAAAAAAA")
        .click(C)
        .await_board("CAAAAAAA");
    assert!(!seat.lab.path("data").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn no_disk_hangs_in_mid_air() {
    let mut seat = Seat::new("[[block]]\ntrials = [{ disks = 3 }]");
    seat.open("run s.toml --participant P1 --windowed")
        .keys("enter")
        .await_board("AAA");
    let lift = |seat: &mut Seat| {
        seat.desktop.point_at(A);
        seat.desktop.button(1, true);
        seat.desktop.point_at((0.33, 0.3));
        assert_eq!(seat.settle().board(3), None, "disk 1 is between the pegs");
    };
    let (window, drop) = (seat.desktop.window().unwrap(), |seat: &mut Seat| {
        seat.desktop.button(1, false)
    });

    seat.drag(A, (0.5, 0.005)).await_board("AAA");
    lift(&mut seat);
    [true, false]
        .into_iter()
        .for_each(|is_down| seat.desktop.button(3, is_down));
    seat.keys("3").desktop.point_at(B);
    drop(&mut seat);
    seat.await_board("BAA").keys("2 1");

    lift(&mut seat);
    seat.desktop
        .connection
        .set_input_focus(InputFocus::NONE, 0u32, 0u32)
        .unwrap();
    drop(seat.await_board("AAA"));
    seat.desktop
        .connection
        .set_input_focus(InputFocus::PARENT, window, 0u32)
        .unwrap();

    lift(seat.settle());
    seat.desktop
        .connection
        .configure_window(window, &ConfigureWindowAux::new().width(600).height(400))
        .unwrap();
    seat.settle().desktop.point_at(B);
    drop(&mut seat);
    let expected = [
        "cancelled,off_peg,AAA",
        "legal,,BAA",
        "legal,,AAA",
        "cancelled,interrupted,AAA",
        "legal,,CAA",
    ];
    assert_eq!(
        seat.await_event("attempt", 5)
            .settle()
            .rows("moves.csv", "outcome reason state_after"),
        expected
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_key_counts_once_and_a_stalled_window_loses_nothing() {
    let mut seat = Seat::new("[[block]]\ntrials = [{ disks = 3 }]");
    seat.open("run s.toml --participant P1")
        .keys("enter")
        .await_board("AAA");
    const KEY_1: u8 = 10;
    seat.desktop.fake(KEY_PRESS_EVENT, KEY_1, (0, 0));
    sleep(std::time::Duration::from_secs(1));
    seat.desktop.fake(KEY_RELEASE_EVENT, KEY_1, (0, 0));
    seat.keys("2").program().signal(Signal::STOP);
    (0..100).for_each(|_| _ = seat.drag(B, C).click(C).click(B));
    seat.program().signal(Signal::CONT);
    let moves = seat
        .await_event("attempt", 201)
        .settle()
        .rows("moves.csv", "outcome input to_peg");
    assert_eq!(
        (moves[0].as_str(), moves[1..].to_vec()),
        (
            "legal,keys,B",
            ["legal,drag,C", "legal,click,B"]
                .repeat(100)
                .into_iter()
                .map(String::from)
                .collect()
        )
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_timed_grouped_study_with_consent_and_a_rating_is_played() {
    let mut seat = Seat::new(
        "consent = 'May we?'\nfield = { name = 'age', min = 5 }\ngroup = [{ name = 'quick', time_limit_s = 1.5 }, { name = 'slow' }]
         [[block]]\nname = 'b'\ntrials = [{ disks = 3 }]\nquestions = [{ name = 'skipped', required = false }, { name = 'effort', required = false }]",
    );
    seat.open("run s.toml --participant P1")
        .keys("tab enter")
        .close();
    assert!(!seat.lab.path("data").exists(), "declining stores nothing");
    seat.open("run s.toml --participant P1 --group quick --pilot")
        .keys("enter")
        .keys("4 enter")
        .keys("2 enter")
        .keys("enter");
    seat.await_event("trial_end", 1)
        .look()
        .keys("enter")
        .keys("enter enter")
        .keys("tab enter")
        .keys("5 right enter")
        .close();
    assert_eq!(
        seat.rows("trials.csv", "group origin outcome duration_ms"),
        ["quick,pilot,time_limit,1500.000"]
    );
    assert_eq!(
        seat.rows("summary.csv", "status age b_skipped b_effort"),
        ["completed,42,,6"]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_button_box_plays_and_answers() {
    let mut seat = Seat::new(
        "keys = { pegs = ['b', 'y', 'r'], continue = 't' }\n[[block]]\ntrials = { disks = 1 }\nquestions = { name = 'q' }",
    );
    seat.open("run s.toml --participant P1")
        .keys("t")
        .keys("1 2 b r r y")
        .keys("t")
        .keys("r r r b t");
    assert_eq!(seat.rows("summary.csv", "moves block1_q"), ["2,2"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn long_text_is_paged_through_and_a_chosen_answer_comes_into_view() {
    let (consent, choices) = (
        "A line.\n\n".repeat(14),
        Vec::from_iter((1..=24).map(|n| format!("A rather long answer, number {n}"))),
    );
    let mut seat = Seat::new(&format!(
        "consent = {consent:?}\nfield = {{ name = 'q', choices = {choices:?} }}\nblock = {{ trials = {{ disks = 1 }} }}"
    ));
    seat.open("run s.toml --participant P1").keys("space");
    assert!(
        !seat.lab.path("data").exists(),
        "the end of the text has not been shown"
    );
    assert!((0..3).any(|_| seat.keys("space").lab.path("data").exists()));
    const HIGHLIGHT: [u8; 3] = [0xDC, 0xEA, 0xF5];
    assert!(
        seat.keys(&"right ".repeat(23))
            .desktop
            .pixels((100, 0), (1, 600))
            .contains(&HIGHLIGHT)
    );
    assert!(
        seat.keys("enter")
            .rows("events.csv", "detail")
            .concat()
            .contains("number 23\"}")
    );
}
