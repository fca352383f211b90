//! Measures `record_pointer`: how exact the times of positions are, and what an hour of them costs.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::Signal;
use tempfile::TempDir;

use crate::accuracy::spread_cells;
use crate::board::{full_hd_desktop, wait_for_board, wall_ms};
use crate::desktop::{Desktop, MouseButton, Process, sleep_ms};
use crate::program::{read_table, session_in, start_study, wall_ms_of};
use crate::support::{HANOI, peak_megabytes, succeed};

/// Each trial stands for a minute, in which the pointer never rests. It has 30 moves.
const STUDY: &str = "\
[[block]]
instructions = ''
record_pointer = true
give_up = true
advance_s = 0.1
repeat = 60
trials = { disks = 10 }";

const MOVES_IN_A_MINUTE: usize = 30;
/// A move has so many positions before its press, and as many again before its release.
const STEPS: i16 = 1000;
const X_OF_PEGS: [i16; 2] = [320, 1600];

/// A position, with the time at which it was injected.
type Injected = (f64, [i16; 2]);

fn start(desktop: &Desktop) -> (TempDir, Process) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let process = desktop.open(&mut start_study(STUDY, folder.path()));
    wait_for_board(desktop);
    sleep_ms(1000);
    (folder, process)
}

/// Injects one trial's positions at this rate. No two positions in a row are the same.
fn play_trial(desktop: &Desktop, rate_hz: u32) -> Vec<Injected> {
    let began = Instant::now();
    let mut injected = Vec::new();
    for number in 0..MOVES_IN_A_MINUTE {
        let [from, to] = [number, number + 1].map(|index| f32::from(X_OF_PEGS[index % 2]));
        for step in 0..2 * STEPS {
            let progress = f32::from((step - STEPS).max(0)) / f32::from(STEPS - 1);
            let x = (from + (to - from) * progress) as i16;
            let y = 270 + (step % 200 - 100).abs();
            let due = Duration::from_secs(injected.len() as u64) / rate_hz;
            sleep(due.saturating_sub(began.elapsed()));
            injected.push((wall_ms(), [x, y]));
            desktop.point_at_pixel(x, y);
            if step == STEPS - 1 {
                desktop.press_button(MouseButton::Left);
            }
        }
        desktop.release_button(MouseButton::Left);
    }
    desktop.keys("g");
    injected
}

fn stop(mut process: Process) {
    sleep_ms(1000);
    process.signal(Signal::INT);
    process.wait_for_exit();
}

/// Prints the error of each position's time, in a minute at 1,000 Hz.
pub fn print_times() {
    let desktop = full_hd_desktop();
    let (folder, process) = start(&desktop);
    let injected = play_trial(&desktop, 1000);
    stop(process);
    let session = session_in(folder.path());
    let onset = wall_ms_of(&read_table(&session.join("trials.csv"))[0]);
    let rows = read_table(&session.join("pointer.csv"));
    let mut recorded = Vec::from_iter(rows.iter().map(|row| -> Injected {
        let place = ["x", "y"].map(|axis| row[axis].parse().unwrap());
        (onset + row["time_ms"].parse::<f64>().unwrap(), place)
    }));
    // A press and a release each repeat the position before them.
    recorded.dedup_by_key(|&mut (_, place)| place);
    let mut rest = &recorded[..];
    let mut errors = Vec::new();
    for (time, place) in &injected {
        if let Some(index) = rest.iter().take(3).position(|(_, own)| own == place) {
            errors.push(rest[index].0 - time);
            rest = &rest[index + 1..];
        }
    }
    println!(
        "\n| positions | recorded | mean ms | SD ms | 99th ms | largest ms |\n|---|---|---|---|---|---|"
    );
    println!(
        "| {} | {} | {} |",
        injected.len(),
        errors.len(),
        spread_cells(&errors)
    );
}

/// Injects an hour's positions and moves at ten times their speed, and then times the commands that
/// read the session.
pub fn print_hour() {
    let desktop = full_hd_desktop();
    let (folder, process) = start(&desktop);
    let mut injected = 0;
    for _ in 0..60 {
        injected += play_trial(&desktop, 10_000).len();
        sleep_ms(800);
    }
    sleep_ms(3000);
    let memory = peak_megabytes(process.id()).unwrap();
    stop(process);
    let session = session_in(folder.path());
    let rows = csv::Reader::from_path(session.join("pointer.csv")).unwrap();
    let rows = rows.into_byte_records().count();
    let moves = read_table(&session.join("moves.csv")).len();
    println!(
        "\n{injected} positions gave {rows} rows and {moves} attempts, in {memory:.0} MB at most"
    );
    for file in ["events.csv", "pointer.csv"] {
        let bytes = fs::metadata(session.join(file)).unwrap().len();
        println!("{file}: {:.0} MB", bytes as f64 / 1e6);
    }
    for format in ["csv", "csv2", "xlsx", "bids", "psych-ds", "wide"] {
        time_command(
            &format!("export data --format {format} --out {format}"),
            folder.path(),
        );
    }
    time_command("report data --out report.html", folder.path());
    time_command("verify data", folder.path());
}

fn time_command(arguments: &str, folder: &Path) {
    let mut command = Command::new(HANOI);
    command.args(arguments.split(' ')).current_dir(folder);
    command.env("HOME", folder).env("XDG_CONFIG_HOME", folder);
    let began = Instant::now();
    succeed(&mut command);
    println!("{arguments}: {:.2} s", began.elapsed().as_secs_f64());
}
