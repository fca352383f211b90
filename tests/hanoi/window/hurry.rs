//! Hurried hands: a press that was meant for one screen does nothing on the next.

use std::time::Duration;

use rustix::process::Signal;

use super::{A, B, ONLY_BUTTON, Seat, sleep, wait_for};

fn wait(milliseconds: u64) {
    sleep(Duration::from_millis(milliseconds));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_double_click_lifts_no_disk() {
    let mut seat =
        Seat::new("[[block]]\ninstructions = 'Go'\ntrials = [{ start = 'BBB', goal = 'CCC' }]");
    seat.open("run s.toml --participant P1")
        .click(ONLY_BUTTON)
        .await_event("trial_start", 1);
    wait(90);
    assert!(
        seat.click(ONLY_BUTTON)
            .look()
            .events()
            .ends_with("trial_start")
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_double_click_or_a_double_space_skips_no_page() {
    let presses: [fn(&mut Seat); 2] = [
        |seat| _ = seat.click(ONLY_BUTTON),
        |seat| seat.desktop.keys("space"),
    ];
    for press in presses {
        for gap in [0, 60, 300] {
            let mut seat = Seat::new(
                "[[block]]\ninstructions = 'One'\ntrials = [{ disks = 1, instructions = 'Two' }]",
            );
            press(seat.open("run s.toml --participant P1"));
            wait(gap);
            press(&mut seat);
            assert!(
                seat.look().events().ends_with("block_start"),
                "after {gap} ms"
            );
            press(&mut seat);
            seat.await_event("trial_start", 1);
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_double_enter_on_the_id_is_no_consent() {
    let mut seat = Seat::new("consent = 'Agree?'\nblock = { trials = { disks = 1 } }");
    seat.open("run s.toml").desktop.keys("p 1 enter");
    wait(120);
    assert!(!seat.keys("enter").lab.path("data").exists());
    assert!(
        seat.keys("enter")
            .events()
            .starts_with("session_start consent")
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_quick_first_move_and_quick_clicks_through_a_demo_count() {
    let mut seat = Seat::new("[[block]]\ntrials = [{ disks = 1 }, { disks = 3, mode = 'demo' }]");
    seat.open("run s.toml --participant P1")
        .click(ONLY_BUTTON)
        .await_event("trial_start", 1);
    seat.drag(A, B).look().keys("enter");
    // Seven moves, and then a click too many on the button that has just appeared.
    for _ in 0..8 {
        seat.click((0.56, 0.92));
        wait(60);
    }
    assert_eq!(
        seat.look().rows("trials.csv", "outcome moves"),
        ["solved,1", "solved,7"]
    );
    assert!(seat.events().ends_with("trial_end"));
    seat.click((0.56, 0.92)).await_event("session_end", 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_that_comes_just_after_a_screen_has_timed_out_skips_no_page() {
    let mut seat = Seat::new(
        "[[block]]\nrest_s = 1\ntrials = { disks = 1 }\n[[block]]\ninstructions = 'Two'\ntrials = { disks = 1 }",
    );
    seat.open("run s.toml --participant P1")
        .keys("enter")
        .keys("1 2")
        .desktop
        .keys("enter");
    assert!(
        seat.await_event("rest_end", 1)
            .keys("space")
            .events()
            .ends_with("rest_end")
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_first_trial_waits_for_the_window_to_fill_the_monitor() {
    let mut seat = Seat::new("[[block]]\ninstructions = ''\ntrials = [{ disks = 1 }]");
    seat.open("run s.toml --participant P1");
    // A window manager that is slow to answer leaves the start screen's window small for a while.
    seat.open("").desktop.manager().signal(Signal::STOP);
    seat.keys("p 2 enter");
    seat.desktop.manager().signal(Signal::CONT);
    wait_for("a second session", || {
        seat.lab.sessions("data").get(1).map(drop)
    });
    seat.await_event("trial_start", 1);
    for session in seat.lab.sessions("data") {
        let events = crate::support::rows(session.join("events.csv"), "event detail");
        let windows = Vec::from_iter(events.iter().filter(|event| event.starts_with("window")));
        assert!(
            matches!(windows[..], [only] if only.contains("\"height\":600.0")),
            "{windows:?}"
        );
    }
}
