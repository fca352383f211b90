//! The runs of the timing benchmark.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustix::process::Signal;
use statrs::statistics::{Data, OrderStatistics, Statistics};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt, Device, EventMask, XIEventMask};
use x11rb::rust_connection::RustConnection;

use crate::desktop::{Desktop, Owned, PAPER, wait_for};
use crate::support::{BENCHES, HANOI, peak_megabytes, python};

const DRAGS: usize = 200;
const COLUMNS: [f32; 2] = [0.167, 0.833];
const HEIGHT: f32 = 0.25;
const SMALLEST_DISK: [u8; 3] = [0xE6, 0x9F, 0x00];

#[derive(Clone, Copy, PartialEq)]
enum Load {
    None,
    BusyCores,
    Stalls,
}

/// The name, how often the pointer reports during a drag, and what else goes on.
const CONDITIONS: [(&str, u32, Load); 6] = [
    ("idle", 0, Load::None),
    ("drag 125 Hz", 125, Load::None),
    ("drag 500 Hz", 500, Load::None),
    ("drag 1000 Hz", 1000, Load::None),
    ("busy cores", 500, Load::BusyCores),
    ("200 ms stalls", 500, Load::Stalls),
];

pub fn all() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_chosen = |name: &str| words.iter().all(|word| name.contains(word));
    println!(
        "| run | mean ms | SD ms | 99th ms | largest ms | drop − pick-up ms | lost | frame ms |\n|---|---|---|---|---|---|---|---|"
    );
    for (condition, rate, load) in CONDITIONS {
        for (program, is_peer) in [("Hanoi Lab", false), ("PsychoPy", true)] {
            let name = format!("{condition}, {program}");
            if is_chosen(&name) {
                println!("| {name} | {} |", measure(rate, load, is_peer));
            }
        }
    }
    if is_chosen("idle, bare listener") {
        println!("| idle, bare listener | {} | |", floor());
    }
    if is_chosen("footprint") {
        footprint();
    }
}

fn hanoi(folder: &Path) -> Command {
    fs::write(
        folder.join("s.toml"),
        "[[block]]\ninstructions = ''\ntrials = [{ disks = 10 }]",
    )
    .unwrap();
    let mut command = Command::new(HANOI);
    command
        .args(["run", "s.toml", "--participant", "bench"])
        .current_dir(folder)
        .stderr(Stdio::null());
    command.env("XDG_CONFIG_HOME", folder);
    command
}

fn measure(rate: u32, load: Load, is_peer: bool) -> String {
    let (desktop, folder) = (
        Desktop::new(1920, 1080),
        tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
    );
    let folder = folder.path();
    let mut command = if is_peer {
        Command::new(python())
    } else {
        hanoi(folder)
    };
    if is_peer {
        command
            .arg(format!("{BENCHES}/timing/board.py"))
            .current_dir(folder)
            .env("HOME", folder)
            .stderr(Stdio::null());
    }
    let mut program = desktop.open(&mut command);
    check_that_it_draws(&desktop);
    let is_done = AtomicBool::new(false);
    let injected = scope(|threads| {
        let cores = std::thread::available_parallelism().unwrap().get();
        (0..cores)
            .filter(|_| load == Load::BusyCores)
            .for_each(|_| {
                _ = threads.spawn(|| {
                    while !is_done.load(Relaxed) {
                        std::hint::spin_loop()
                    }
                })
            });
        threads.spawn(|| stall(&program, || load == Load::Stalls && !is_done.load(Relaxed)));
        let injected = inject(&desktop, rate);
        is_done.store(true, Relaxed);
        injected
    });
    sleep(Duration::from_secs(1));
    program.signal(Signal::TERM);
    program.exit_status();
    let (recorded, frame) = if is_peer {
        (peer_stamps(folder), String::new())
    } else {
        own_stamps(folder)
    };
    format!("{} | {frame}", figures(&injected, &recorded[2..]))
}

fn await_board(desktop: &Desktop) {
    wait_for("the board", || {
        desktop
            .pixels((345, 0), (1, 1080))
            .contains(&SMALLEST_DISK)
            .then_some(())
    });
}

/// One drag before the measured ones, in which the disk must appear under the pointer.
fn check_that_it_draws(desktop: &Desktop) {
    await_board(desktop);
    sleep(Duration::from_secs(1));
    desktop.point_at((COLUMNS[0], HEIGHT));
    desktop.button(1, true);
    desktop.point_at((0.33, 0.5));
    wait_for("the dragged disk", || {
        (desktop.pixels((660, 540), (1, 1)) == [SMALLEST_DISK]).then_some(())
    });
    desktop.point_at((COLUMNS[0], HEIGHT));
    desktop.button(1, false);
}

fn stall(program: &Owned, goes_on: impl Fn() -> bool) {
    while goes_on() {
        for (signal, milliseconds) in [(Signal::STOP, 200), (Signal::CONT, 300)] {
            program.signal(signal);
            sleep(Duration::from_millis(milliseconds));
        }
    }
}

/// Carries the smallest disk to and fro. Returns the time of each press and release, in milliseconds.
fn inject(desktop: &Desktop, rate: u32) -> Vec<f64> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut between = |least: u32, most: u32| {
        Duration::from_micros((1000 * least + random.next_u32() % (1000 * (most - least))).into())
    };
    let mut times = Vec::new();
    let mut button = |is_down| {
        times.push(wall_ms());
        desktop.button(1, is_down);
    };
    for drag in 0..DRAGS {
        let (from, to) = (COLUMNS[drag % 2], COLUMNS[1 - drag % 2]);
        sleep(if rate == 0 {
            between(120, 140)
        } else {
            between(30, 120)
        });
        button(true);
        let (began, length) = (Instant::now(), between(70, 130));
        for report in (1..).map_while(|count| {
            (Duration::from_secs(count))
                .checked_div(rate)
                .filter(|&due| due < length)
        }) {
            sleep(report.saturating_sub(began.elapsed()));
            desktop.point_at((from + (to - from) * report.div_duration_f32(length), HEIGHT));
        }
        if rate == 0 {
            sleep(length / 3);
            desktop.point_at((to, HEIGHT));
        }
        sleep(length.saturating_sub(began.elapsed()));
        button(false);
    }
    times
}

fn table(folder: &Path, name: &str) -> Vec<HashMap<String, String>> {
    let session: PathBuf = fs::read_dir(folder.join("data/s"))
        .unwrap()
        .flatten()
        .map(|entry| entry.path())
        .find(|path| path.is_dir())
        .unwrap();
    csv::Reader::from_path(session.join(name))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn own_stamps(folder: &Path) -> (Vec<f64>, String) {
    let moves = table(folder, "moves.csv");
    let is_in_order = moves[1..]
        .iter()
        .zip(["C", "A"].iter().cycle())
        .all(|(row, to)| row["outcome"] == "legal" && row["to_peg"] == *to);
    assert!(
        is_in_order,
        "the recorded moves are not those that were made"
    );
    let stamps = moves.iter().flat_map(|row| {
        let dropped = chrono::DateTime::parse_from_rfc3339(&row["timestamp"])
            .unwrap()
            .timestamp_micros() as f64
            / 1e3;
        [
            dropped - row["movement_ms"].parse::<f64>().unwrap(),
            dropped,
        ]
    });
    (
        stamps.collect(),
        format!(
            "{:.1}",
            table(folder, "summary.csv")[0]["frame_median_ms"]
                .parse::<f64>()
                .unwrap()
        ),
    )
}

fn peer_stamps(folder: &Path) -> Vec<f64> {
    fs::read_to_string(folder.join("stamps.txt"))
        .unwrap()
        .lines()
        .map(|line| line.parse::<f64>().unwrap() * 1e3)
        .collect()
}

fn figures(injected: &[f64], recorded: &[f64]) -> String {
    if injected.len() != recorded.len() {
        return format!(
            "| | | | | {}",
            injected.len() as i64 - recorded.len() as i64
        );
    }
    let errors: Vec<f64> = recorded
        .iter()
        .zip(injected)
        .map(|(recorded, injected)| recorded - injected)
        .collect();
    let mean_from = |first: usize| errors[first..].iter().step_by(2).mean();
    let sizes = Vec::from_iter(errors.iter().map(|error| error.abs()));
    let figures = [
        errors.iter().mean(),
        errors.iter().std_dev(),
        Data::new(sizes).percentile(99),
        errors.iter().abs_max(),
        mean_from(1) - mean_from(0),
    ];
    figures.map(|figure| format!("{figure:.2}")).join(" | ") + " | 0"
}

/// The best that any program could do here: a thread that does nothing but wait for the X server.
fn floor() -> String {
    let desktop = Desktop::new(1920, 1080);
    let (listener, _) = RustConnection::connect(Some(&desktop.name)).unwrap();
    listener
        .xinput_xi_query_version(2, 2)
        .unwrap()
        .reply()
        .unwrap();
    let mask = vec![XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE];
    listener
        .xinput_xi_select_events(
            desktop.root,
            &[EventMask {
                deviceid: Device::ALL_MASTER.into(),
                mask,
            }],
        )
        .unwrap()
        .check()
        .unwrap();
    let recorded = std::thread::spawn(move || {
        let events = std::iter::repeat_with(|| (listener.wait_for_event().unwrap(), wall_ms()));
        let buttons = events.filter(|(event, _)| {
            matches!(
                event,
                Event::XinputRawButtonPress(_) | Event::XinputRawButtonRelease(_)
            )
        });
        Vec::from_iter(buttons.map(|(_, time)| time).take(2 * DRAGS))
    });
    figures(&inject(&desktop, 0), &recorded.join().unwrap())
}

/// The wall clock is the monotonic one plus a constant, unless somebody sets it during the run.
fn wall_ms() -> f64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs_f64()
        * 1e3
}

fn footprint() {
    let (desktop, mut starts) = (Desktop::new(1920, 1080), Vec::new());
    for run in 0..9 {
        let folder = tempfile::tempdir().unwrap();
        wait_for("an empty screen", || {
            (desktop.pixels((500, 300), (1, 1)) != [PAPER]).then_some(())
        });
        let (program, began) = (desktop.spawn(&mut hanoi(folder.path())), Instant::now());
        await_board(&desktop);
        starts.push(began.elapsed().as_secs_f64() * 1e3);
        if run == 8 {
            check_that_it_draws(&desktop);
            inject(&desktop, 500);
            sleep(Duration::from_secs(1));
            let before = processor_ms(program.0.id());
            sleep(Duration::from_secs(10));
            let (used, memory) = (
                processor_ms(program.0.id()) - before,
                peak_megabytes(program.0.id()).unwrap(),
            );
            println!(
                "\nfootprint: {memory:.1} MB at most; {used:.3} ms of processor time in 10 s idle"
            );
        }
    }
    println!(
        "footprint: first board after {:.0} ms (median of 9)",
        Data::new(starts).median()
    );
}

fn processor_ms(pid: u32) -> f64 {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    let nanoseconds = |stat: String| stat.split(' ').next().unwrap().parse::<f64>().unwrap();
    threads
        .map(|thread| {
            nanoseconds(fs::read_to_string(thread.path().join("schedstat")).unwrap()) / 1e6
        })
        .sum()
}
