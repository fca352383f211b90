//! Tests that receive the program's markers through Lab Streaming Layer (LSL), using pylsl.

use std::process::Stdio;

use chrono::DateTime;

use crate::support::{HANOI, Lab, project_path, run};
use crate::window::driver::{App, Process};
use crate::window::markers::{TRIAL_CODES, TRIAL_KEYS};

/// The shell command that sets up a network namespace with only loopback. LSL finds streams by
/// multicast, so the sender and the receiver both run in such a namespace.
const ONLY_LOOPBACK: &str = "ip link set lo up multicast on && ip route add 224.0.0.0/4 dev lo";

/// A marker as markers.py prints it.
struct LslMarker {
    code: u8,
    /// The marker's time, in seconds since 1970.
    seconds: f64,
}

impl LslMarker {
    fn parse(line: &str) -> LslMarker {
        let (code, seconds) = line.split_once(' ').unwrap();
        LslMarker {
            code: code.parse().unwrap(),
            seconds: seconds.parse().unwrap(),
        }
    }
}

/// Starts markers.py in the program's network namespace.
fn start_lsl_receiver(app: &App) -> Process {
    let mut command = app.lab.command("nsenter");
    command
        .args(["--target", &app.process_id().to_string()])
        .args(["--user", "--net", "--preserve-credentials"])
        .arg("python3")
        .arg(project_path("tests/consumers/markers.py"))
        .stdout(Stdio::piped());
    Process::spawn(&mut command)
}

#[test]
#[ignore = "needs Xvfb, pylsl, and the right to make a network namespace"]
fn pylsl_gets_each_marker_with_the_time_of_its_event() {
    const TOLERANCE_S: f64 = 0.02;
    let mut app = App::new(
        "markers = { lsl = true }

         [[block]]
         trials = [{ disks = 2 }]",
    );
    app.open_in_namespace("--net", ONLY_LOOPBACK, "run s.toml --participant P1");
    let mut receiver = start_lsl_receiver(&app);
    let mut lines = receiver.output_lines();
    assert_eq!(lines.next().unwrap(), "listening");

    // The program is suspended during the key presses, so each marker is sent long after its event.
    // The marker must still carry the event's time.
    app.keys("enter");
    app.freeze();
    app.keys(TRIAL_KEYS);
    app.unfreeze();
    let markers: Vec<LslMarker> = lines.map(|line| LslMarker::parse(&line)).collect();
    let codes: Vec<u8> = markers.iter().map(|marker| marker.code).collect();
    assert_eq!(codes, TRIAL_CODES);

    app.wait_for_event("trial_end");
    let mut events = app.rows("events.csv", "trial timestamp event");
    events.retain(|row| !row.ends_with("late_time") && !row.ends_with("piece_sizes"));
    let of_trial = events.iter().filter_map(|row| row.strip_prefix("1,"));
    let trial_timestamps = of_trial.map(|row| row.split_once(',').unwrap().0);
    for (timestamp, marker) in trial_timestamps.zip(markers) {
        let timestamp = DateTime::parse_from_rfc3339(timestamp).unwrap();
        let logged = timestamp.timestamp_micros() as f64 / 1e6;
        assert!(
            (logged - marker.seconds).abs() < TOLERANCE_S,
            "the log has {logged}, and the marker {}",
            marker.seconds
        );
    }
}

#[test]
#[ignore = "needs pylsl, and the right to make a network namespace"]
fn test_markers_wait_for_pylsl_and_reach_it() {
    let lab = Lab::new();
    lab.write("s.toml", "markers.lsl = true\nblock.trials.disks = 1");
    let script = format!(
        "{ONLY_LOOPBACK} && {{ python3 \"$1\" > got & \"$0\" markers s.toml && wait $!; }}"
    );
    let mut command = lab.command("unshare");
    command.args(["--map-root-user", "--net", "sh", "-c", &script, HANOI]);
    command.arg(project_path("tests/consumers/markers.py"));
    run(&mut command).ok().says("Sent 1 (trial_start)");

    let received = lab.read("got");
    let markers = received.lines().skip(1).map(LslMarker::parse);
    let codes: Vec<u8> = markers.map(|marker| marker.code).collect();
    assert_eq!(codes, [1, 4, 8, 16, 2]);
}
