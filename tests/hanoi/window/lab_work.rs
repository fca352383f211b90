//! What a researcher does.

use std::path::Path;

use super::{Seat, wait_for};
use crate::support::{PROJECT, copy, files, rows};

#[test]
#[ignore = "needs Xvfb"]
fn the_start_screen_goes_through_a_session_to_an_export() {
    let mut seat = Seat::new("");
    seat.open("")
        .keys("p 1 enter")
        .keys("enter")
        .keys("1 enter")
        .await_board("A");
    assert_eq!(
        seat.desktop.pixels((500, 2), (1, 1)),
        [super::PAPER],
        "a session fills the monitor"
    );
    seat.keys("1 2")
        .keys("enter")
        .keys("tab enter")
        .keys("enter");
    // From Start past Pilot, the next ID and two tabs to Results, and from there to CSV.
    seat.keys("tab tab tab tab tab enter").keys("tab enter");
    let exported = wait_for("the export", || {
        Some(rows(
            seat.lab.path("data/hanoi.results/csv/trials.csv"),
            "participant_id disks solved",
        ))
        .filter(|rows| !rows.is_empty())
    });
    assert_eq!(exported, ["p1,1,1"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_session_needs_no_keyboard() {
    let mut seat = Seat::new(
        "field = { name = 'age', type = 'number' }\n[[block]]\ntrials = [{ choose_disks = [1, 2] }]",
    );
    let main_button = super::ONLY_BUTTON;
    seat.open("run s.toml");
    // Keyboard, its 1, Start; the keypad's 1, Continue; Continue; one disk, Start; the move; Continue.
    for place in [
        (0.8, 0.52),
        (0.15, 0.46),
        (0.45, 0.9),
        (0.15, 0.55),
        main_button,
        main_button,
        (0.25, 0.7),
        main_button,
        super::A,
        super::B,
        (0.68, 0.92),
    ] {
        seat.click(place).look();
    }
    assert_eq!(
        seat.rows("summary.csv", "participant_id age problems_solved status"),
        ["1,1,1,completed"]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_replay_shows_each_state_and_writes_nothing() {
    let mut seat = Seat::new("");
    copy(
        &Path::new(PROJECT).join("tests/formats/1/completed"),
        &seat.lab.path("data"),
    );
    let before = files(&seat.lab.path("data"));
    let states: Vec<String> = seat
        .rows("moves.csv", "trial state_after")
        .iter()
        .filter_map(|row| row.strip_prefix("1,").map(String::from))
        .collect();
    assert!(states.len() > 2);
    seat.program = Some(
        seat.desktop
            .open(&mut seat.lab.hanoi_command("replay data")),
    );
    wait_for("it to play by itself", || {
        seat.board(states[0].len())
            .filter(|shown| *shown == states[0])
    });
    seat.keys("space home");
    states
        .iter()
        .for_each(|state| _ = seat.keys("right").await_board(state));
    assert_eq!(files(&seat.lab.path("data")), before);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cut_session_of_every_released_format_resumes() {
    for format in std::fs::read_dir(Path::new(PROJECT).join("tests/formats")).unwrap() {
        let mut seat = Seat::new("");
        copy(&format.unwrap().path().join("cut"), &seat.lab.path("data"));
        seat.open("resume data")
            .keys("enter")
            .await_event("trial_start", 2)
            .keys("escape")
            .keys("tab enter")
            .close();
        assert_eq!(
            seat.rows("trials.csv", "outcome resumed"),
            ["interrupted,0", "interrupted,1"]
        );
        seat.lab.hanoi("verify data").ok();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn timing_gives_a_verdict_and_a_missing_font_is_said_before_the_start() {
    let seat = Seat::new("[[block]]\ninstructions = \"\\U00050000\"\ntrials = [{ disks = 1 }]");
    let on_desktop = |arguments| {
        crate::support::run(
            seat.lab
                .hanoi_command(arguments)
                .env("DISPLAY", &seat.desktop.name),
        )
    };
    on_desktop("timing")
        .ok()
        .says("fit to time a study")
        .says("Disk sync time")
        .says("as they leave the X server");
    on_desktop("run s.toml --participant P1").fails(1, "no font for some of the session's text");
    assert!(!seat.lab.path("data").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_at_scale_two_stays_within_a_small_monitor() {
    let mut seat = Seat::new("");
    let mut command = seat.lab.command("env");
    command.args([
        "WINIT_X11_SCALE_FACTOR=2",
        env!("CARGO_BIN_EXE_hanoi"),
        "demo",
        "3",
    ]);
    seat.program = Some(seat.desktop.open(&mut command));
    seat.await_board("AAA").keys("x").await_board("BAA");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_start_screen_opens_on_the_study_and_the_folder_last_used() {
    let mut seat = Seat::new("consent = 'May we?'\nblock = { trials = { disks = 1 } }");
    seat.open("run s.toml --participant P1 --data elsewhere")
        .keys("enter");
    seat.open("run --participant P1 --data scratch");
    seat.open("").keys("p 2 enter").keys("enter");
    let started =
        |session: &std::path::PathBuf| rows(session.join("events.csv"), "event")[..2].join(" ");
    let sessions = seat.lab.sessions("elsewhere/s");
    assert_eq!(
        Vec::from_iter(sessions.iter().map(started)),
        ["session_start consent"; 2]
    );

    std::fs::remove_file(seat.lab.path("s.toml")).unwrap();
    seat.open("").keys("p 3 enter").keys("enter");
    assert_eq!(
        seat.lab.sessions("").len(),
        3,
        "no other study takes the place of one that has gone"
    );
}
