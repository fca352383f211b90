//! How far a probe's recorded latency is from the true one, beside the same for the moves that are
//! made meanwhile. A thread plays the participant: it notices each signal, and presses the key.

use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, sleep};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rustix::process::Signal;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt, ReportLevel};
use x11rb::rust_connection::RustConnection;

use crate::accuracy::{differences, spread_cells};
use crate::board::{
    Pointer, check_that_it_draws, full_hd_desktop, inject_drags, random_duration, wall_ms,
};
use crate::colours;
use crate::desktop::{Area, Desktop, KeyCode, Process, SoundServer, sleep_ms};
use crate::program::{Program, read_table, session_in, wall_ms_of};

const TABLE_HEADER: &str = "\
| run | error of | n | mean ms | SD ms | 99th ms | largest ms |
|---|---|---|---|---|---|---|";

const RUNS: [(&str, Pointer, Program); 3] = [
    ("idle", Pointer::Jumps, Program::HanoiLabWithFlashes),
    (
        "drag 500 Hz",
        Pointer::ReportsAtHz(500),
        Program::HanoiLabWithFlashes,
    ),
    (
        "drag 500 Hz",
        Pointer::ReportsAtHz(500),
        Program::HanoiLabWithTones,
    ),
];

/// So many runs of drags give about 170 signals.
const ROUNDS: usize = 3;

/// A row of pixels that only the flash draws in.
const FLASH_Y: i16 = 1075;
/// From a response until the flash has surely gone, and before the next can come.
const AFTER_RESPONSE_MS: u64 = 100;
/// The same from a signal that gets no response.
const AFTER_SIGNAL_MS: u64 = 250;

const SAMPLES_PER_MS: f64 = 48.0;
/// A tone swells past this within a millisecond of its start.
const AUDIBLE: u16 = 200;

/// The true times of one probe, as `wall_ms`.
struct Exchange {
    signal: f64,
    press: f64,
}

/// Measures and prints each run whose name is chosen.
pub fn print_table(is_chosen: impl Fn(&str) -> bool) {
    let header = Once::new();
    for (condition, pointer, program) in RUNS {
        let name = format!("{condition}, {}", program.name());
        if !is_chosen(&format!("probes, {name}")) {
            continue;
        }
        header.call_once(|| println!("{TABLE_HEADER}"));
        for (quantity, errors) in measure(program, pointer) {
            println!(
                "| {name} | {quantity} | {} | {} |",
                errors.len(),
                spread_cells(&errors)
            );
        }
    }
}

fn measure(program: Program, pointer: Pointer) -> Vec<(&'static str, Vec<f64>)> {
    let desktop = full_hd_desktop();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut running = program.start(&desktop, folder.path());
    check_that_it_draws(&desktop);
    let is_done = AtomicBool::new(false);
    let sound = running.sound.as_ref();
    let (drags, exchanges) = thread::scope(|threads| {
        let participant = threads.spawn(|| match sound {
            Some(server) => respond(&desktop, &is_done, ear(server)),
            None => respond(&desktop, &is_done, eye(&desktop)),
        });
        let drags: Vec<f64> = (0..ROUNDS)
            .flat_map(|_| inject_drags(&desktop, pointer))
            .collect();
        is_done.store(true, Relaxed);
        (drags, participant.join().unwrap())
    });
    sleep_ms(1000);
    running.process.signal(Signal::INT);
    running.process.wait_for_exit();

    let session = session_in(folder.path());
    let mut errors = vec![("a move's latency", errors_of_moves(&session, &drags))];
    errors.extend(errors_of_probes(&session, &exchanges));
    errors
}

/// `notice` returns the time at which the next signal began.
fn respond(
    desktop: &Desktop,
    is_done: &AtomicBool,
    mut notice: impl FnMut() -> f64,
) -> Vec<Exchange> {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut exchanges = Vec::new();
    // One may be under way already.
    notice();
    sleep_ms(AFTER_SIGNAL_MS);
    while !is_done.load(Relaxed) {
        let signal = notice();
        sleep(random_duration(&mut random, 150, 350));
        let press = wall_ms();
        desktop.press_key(KeyCode::SPACE);
        desktop.release_key(KeyCode::SPACE);
        exchanges.push(Exchange { signal, press });
    }
    exchanges
}

/// Has the X server tell of each change to the screen. Looking again and again would keep it busy.
fn eye(desktop: &Desktop) -> impl FnMut() -> f64 {
    let (watcher, _) = RustConnection::connect(Some(&desktop.display)).unwrap();
    watcher.damage_query_version(1, 1).unwrap().reply().unwrap();
    let damage = watcher.generate_id().unwrap();
    let request = watcher.damage_create(damage, desktop.root, ReportLevel::RAW_RECTANGLES);
    request.unwrap().check().unwrap();
    let reaches_flash = |event: Event| match event {
        Event::DamageNotify(change) => change.area.y + change.area.height as i16 > FLASH_Y,
        _ => false,
    };
    move || {
        sleep_ms(AFTER_RESPONSE_MS);
        while watcher.poll_for_event().unwrap().is_some() {}
        loop {
            if reaches_flash(watcher.wait_for_event().unwrap()) {
                let drawn = wall_ms();
                if desktop.shows(colours::INK, Area::pixel(960, FLASH_Y)) {
                    return drawn;
                }
            }
        }
    }
}

/// Listens to what the sound server plays. A tone begins where sound follows silence.
fn ear(server: &SoundServer) -> impl FnMut() -> f64 {
    let (mut heard, output) = std::io::pipe().unwrap();
    let mut command = Command::new("parec");
    command
        .arg(format!("--server={}", server.address()))
        .args([
            "--device=@DEFAULT_MONITOR@",
            "--rate=48000",
            "--format=s16le",
        ])
        .args(["--channels=1", "--latency-msec=5"])
        .stdout(output);
    let recorder = Process::spawn(&mut command);
    let mut bytes = vec![0; 1 << 16];
    move || {
        let _kept_running = &recorder;
        let mut has_been_silent = false;
        loop {
            let count = heard.read(&mut bytes).unwrap();
            let arrived = wall_ms();
            let mut samples = bytes[..count].as_chunks().0.iter();
            let first_loud =
                samples.position(|&pair| i16::from_le_bytes(pair).unsigned_abs() > AUDIBLE);
            match first_loud {
                Some(index) if has_been_silent => return arrived + index as f64 / SAMPLES_PER_MS,
                _ => has_been_silent = first_loud.is_none(),
            }
        }
    }
}

/// `drags` has each press and release by turns.
fn errors_of_moves(session: &Path, drags: &[f64]) -> Vec<f64> {
    let releases: Vec<f64> = drags.iter().copied().skip(1).step_by(2).collect();
    let true_latencies = differences(&releases[1..], &releases);
    // The first was the check that it draws.
    let moves = &read_table(&session.join("moves.csv"))[1..];
    let legal = moves.iter().filter(|row| row["outcome"] == "legal");
    assert_eq!(legal.count(), releases.len(), "a probe has cost a move");
    let latencies = moves[1..]
        .iter()
        .map(|row| row["latency_ms"].parse().unwrap());
    differences(&latencies.collect::<Vec<f64>>(), &true_latencies)
}

fn errors_of_probes(session: &Path, exchanges: &[Exchange]) -> [(&'static str, Vec<f64>); 3] {
    let start = wall_ms_of(&read_table(&session.join("summary.csv"))[0]);
    let mut hits = read_table(&session.join("probes.csv"));
    hits.retain(|row| row["outcome"] == "hit");
    assert_eq!(
        hits.len(),
        exchanges.len(),
        "a response was not recorded as a hit"
    );
    let errors = |column: &str, truth: &dyn Fn(&Exchange) -> f64| -> Vec<f64> {
        let pairs = hits.iter().zip(exchanges);
        pairs
            .map(|(row, exchange)| row[column].parse::<f64>().unwrap() - truth(exchange))
            .collect()
    };
    [
        (
            "a probe's latency",
            errors("latency_ms", &|own| own.press - own.signal),
        ),
        ("its onset", errors("onset_ms", &|own| own.signal - start)),
        (
            "its response",
            errors("response_ms", &|own| own.press - start),
        ),
    ]
}
