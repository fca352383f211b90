//! Triggers, as an amplifier or a recorder would get them.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use rustix::process::Signal;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use super::{Owned, Seat};
use crate::support::PROJECT;

/// A violation and then the three moves that solve two disks.
const PLAY: &str = "1 3 1 3 1 2 3 2";
const CODES: [u8; 10] = [1, 4, 8, 4, 16, 4, 8, 4, 8, 2];

#[test]
#[ignore = "needs Xvfb"]
fn a_trigger_box_gets_each_code_and_its_loss_stops_nothing() {
    let terminal = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&terminal)
        .and_then(|()| unlockpt(&terminal))
        .unwrap();
    let port = ptsname(&terminal, vec![]).unwrap();
    let mut seat = Seat::new(&format!(
        "markers = {{ serial = {port:?} }}\n[[block]]\ntrials = [{{ disks = 2 }}, {{ disks = 1 }}]"
    ));
    seat.open("run s.toml --participant P1")
        .keys("enter")
        .keys(PLAY)
        .await_event("trial_end", 1);
    let mut received = [0; 20];
    File::from(terminal).read_exact(&mut received).unwrap();
    assert_eq!(received, CODES.map(|code| [code, 0]).as_flattened());
    seat.keys("enter")
        .keys("1 3")
        .keys("escape")
        .keys("tab enter")
        .close();
    // Trying again does not bring the box back, so the researcher goes on without it.
    seat.open("resume data")
        .keys("enter")
        .keys("tab enter")
        .keys("enter")
        .keys("1 2")
        .keys("enter")
        .close();
    assert_eq!(
        seat.rows("summary.csv", "status problems_solved faults"),
        ["completed,2,2"]
    );
    assert!(
        seat.rows("events.csv", "detail")
            .concat()
            .contains("was lost")
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_block_waits_for_the_scanner_and_the_patch_flips_with_the_board() {
    let mut seat = Seat::new(
        "markers = { photodiode = true }\n[[block]]\nwait_for_scanner = true\ntrials = [{ disks = 1, mode = 'demo' }]",
    );
    let is_lit = |seat: &mut Seat| seat.desktop.pixels((1000, 580), (1, 1)) == [[255; 3]];
    assert!(!is_lit(
        seat.open("run s.toml --participant P1")
            .keys("enter")
            .keys("enter 1")
    ));
    assert!(is_lit(seat.keys("5").keys("5 5").await_board("A")));
    assert!(!is_lit(seat.keys("1").await_board("B")));
    let events = seat.rows("events.csv", "event").join(" ");
    assert!(
        events.ends_with("pulse block_start trial_start pulse pulse attempt trial_end"),
        "{events}"
    );
}

#[test]
#[ignore = "needs Xvfb, pylsl, and the right to make a network namespace"]
fn pylsl_gets_each_marker_with_the_time_of_its_event() {
    let mut seat = Seat::new("markers = { lsl = true }\n[[block]]\ntrials = [{ disks = 2 }]");
    // Discovery multicasts, so both ends live in a namespace that has only loopback.
    let setup = "ip link set lo up multicast on && ip route add 224.0.0.0/4 dev lo";
    seat.open_in_namespace("--net", setup, "run s.toml --participant P1");
    let (program, mut command) = (
        seat.program().0.id().to_string(),
        seat.lab.command("nsenter"),
    );
    command.args([
        "--target",
        &program,
        "--user",
        "--net",
        "--preserve-credentials",
        "python3",
        &format!("{PROJECT}/tests/consumers/markers.py"),
    ]);
    let mut receiver = Owned::spawn(command.stdout(Stdio::piped()));
    let mut lines = BufReader::new(receiver.0.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "listening");
    // The window is held up, so a marker's time of sending is far from that of its event.
    seat.keys("enter").program().signal(Signal::STOP);
    seat.keys(PLAY).program().signal(Signal::CONT);
    let markers: Vec<(u8, f64)> = lines
        .map(|line| {
            line.split_once(' ')
                .map(|(code, time)| (code.parse().unwrap(), time.parse().unwrap()))
                .unwrap()
        })
        .collect();
    assert_eq!(Vec::from_iter(markers.iter().map(|&(code, _)| code)), CODES);
    let logged = seat
        .await_event("trial_end", 1)
        .rows("events.csv", "trial timestamp");
    for (row, (_, time)) in logged
        .iter()
        .filter_map(|row| row.strip_prefix("1,"))
        .zip(markers)
    {
        let logged = chrono::DateTime::parse_from_rfc3339(row)
            .unwrap()
            .timestamp_micros() as f64
            / 1e6;
        assert!(
            (logged - time).abs() < 0.02,
            "the log has {logged}, and the marker {time}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_scanners_key_can_be_typed_until_the_scanner_runs() {
    let mut seat = Seat::new(
        "field = { name = 'age', type = 'number' }
         [[block]]\nwait_for_scanner = true\ntrials = { disks = 1 }\nquestions = { name = 'n', type = 'number' }",
    );
    seat.open("run s.toml --participant P1")
        .keys("2 5 enter")
        .keys("enter");
    // The second pulse follows the one that changed the screen at once, and is no echo.
    seat.keys("5 5")
        .keys("1 2 5")
        .keys("enter")
        .keys("1 5 0 enter");
    assert_eq!(seat.rows("summary.csv", "age block1_n"), ["25,10"]);
    assert_eq!(seat.events().matches("pulse").count(), 4);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_scanner_key_that_needs_shift_starts_the_block() {
    let mut seat = Seat::new(
        "markers.scanner_key = '^'\nblock = { wait_for_scanner = true, trials = { disks = 1 } }",
    );
    const SHIFT: u8 = 50;
    seat.open("run s.toml --participant P1")
        .keys("enter")
        .keys("6");
    assert!(!seat.events().contains("pulse"));
    seat.desktop
        .fake(x11rb::protocol::xproto::KEY_PRESS_EVENT, SHIFT, (0, 0));
    assert!(
        seat.keys("6")
            .events()
            .ends_with("pulse block_start trial_start")
    );
}
