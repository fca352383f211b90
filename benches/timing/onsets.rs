//! Compares the onsets that are logged under Weston with the compositor's own times, which Wayland's
//! library prints as they arrive.

use std::fs::{self, File};
use std::process::Stdio;

use rustix::time::{ClockId, clock_gettime};

use crate::accuracy::spread_cells;
use crate::board::{full_hd_desktop, wall_ms};
use crate::desktop::{Process, Weston, sleep_ms, wait_until};
use crate::program::{read_table, session_in, start_study, wall_ms_of};

/// Nobody plays, so each trial has its flash and then runs out of time.
const STUDY: &str = "\
[[block]]
instructions = ''
fixation_ms = [100, 200]
time_limit_s = 0.9
advance_s = 0.1
probe = { every_s = [0.5, 0.6], window_ms = 200, signal = 'flash' }
repeat = 60
trials = { disks = 10 }";

pub fn print() {
    let desktop = full_hd_desktop();
    let weston = Weston::start(&desktop);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let messages = folder.path().join("messages.txt");
    let mut command = start_study(STUDY, folder.path());
    weston.serve(&mut command);
    command.env("WAYLAND_DEBUG", "client").stdout(Stdio::null());
    let _process = Process::spawn(command.stderr(File::create(&messages).unwrap()));
    sleep_ms(70_000);
    let session = session_in(folder.path());
    wait_until("the session's end", || session.join("summary.csv").exists());

    let presented = presentation_times(&fs::read_to_string(messages).unwrap());
    let events = read_table(&session.join("events.csv"));
    println!(
        "\n| onset of | n | mean ms | SD ms | 99th ms | largest ms |\n|---|---|---|---|---|---|"
    );
    for event in ["trial_start", "probe"] {
        let onsets = events.iter().filter(|row| row["event"] == event);
        let errors = Vec::from_iter(onsets.map(|row| {
            let errors = presented.iter().map(|time| wall_ms_of(row) - time);
            errors
                .min_by(|one, other| one.abs().total_cmp(&other.abs()))
                .unwrap()
        }));
        println!("| {event} | {} | {} |", errors.len(), spread_cells(&errors));
    }
}

/// Returns the time of each `presented` message, in milliseconds since 1970.
fn presentation_times(messages: &str) -> Vec<f64> {
    let arguments_of = |name: &'static str| {
        let calls = messages
            .lines()
            .filter_map(move |line| line.split_once(name));
        calls.map(|(_, list)| {
            Vec::from_iter(
                list.split([',', ')'])
                    .flat_map(|own| own.trim().parse::<f64>()),
            )
        })
    };
    let clock = match arguments_of(".clock_id(").next().unwrap()[0] as u32 {
        1 => ClockId::Monotonic,
        4 => ClockId::MonotonicRaw,
        other => panic!("the compositor uses the clock {other}"),
    };
    let now = clock_gettime(clock);
    let origin = wall_ms() - (now.tv_sec as f64 * 1e3 + now.tv_nsec as f64 / 1e6);
    // The first three arguments are the high and the low half of the seconds, and the nanoseconds.
    let times = arguments_of(".presented(").map(|time| origin + time[1] * 1e3 + time[2] / 1e6);
    times.collect()
}
