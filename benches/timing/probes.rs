//! Measures how far a probe's recorded latency is from the true latency, and the same for the moves
//! that are made meanwhile. A thread acts as the participant: it notices each signal, and presses
//! the response key.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, sleep};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rustix::process::Signal;
use statrs::statistics::{Data, Median};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt, ReportLevel};
use x11rb::rust_connection::RustConnection;

use crate::accuracy::{differences, spread_cells};
use crate::board::{
    Pointer, check_that_it_draws, full_hd_desktop, inject_drags, random_duration, wall_ms,
};
use crate::browser::script;
use crate::colours;
use crate::desktop::{Area, Desktop, KeyCode, Process, SoundServer, sleep_ms};
use crate::program::{PROBES, Program, STUDY, read_table, session_in, wall_ms_of};
use crate::served::Served;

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

/// How many times the series of drags is repeated. Six series last for about 170 signals.
const ROUNDS: usize = 6;

/// A row of pixels that only the flash draws in.
const FLASH_Y: i16 = 1075;
/// A wait after a response that is long enough for the flash to have gone, and that ends before the
/// next flash can come.
const AFTER_RESPONSE_MS: u64 = 100;
/// A wait after an unanswered signal that is long enough for the signal to have ended, and that
/// ends before the next signal can come.
const AFTER_SIGNAL_MS: u64 = 250;

const SAMPLES_PER_MS: f64 = 48.0;
/// How many deliveries of a recording, of 5 ms each, are compared to find when one of them began.
const DELIVERIES_COMPARED: usize = 9;
/// Samples that are read within this time of others belong to the same delivery.
const SAME_DELIVERY_MS: f64 = 1.0;
/// A sample level that a tone exceeds within a millisecond of its start.
const AUDIBLE: u16 = 200;

/// The true times of one probe's signal and of the response to it, in milliseconds since 1970.
struct ProbeTimes {
    signal: f64,
    press: f64,
}

/// Measures and prints each run whose name passes `is_chosen`.
pub fn print_table(is_chosen: impl Fn(&str) -> bool) {
    let header = Once::new();
    for (condition, pointer, program) in RUNS {
        let name = format!("{condition}, {}", program.name());
        if !is_chosen(&format!("probes, {name}")) {
            continue;
        }
        header.call_once(|| println!("{TABLE_HEADER}"));
        print_rows(&name, measure(program, pointer));
    }
}

/// Prints the errors of tones in each browser. A page's clock is set by the server, so the errors of
/// onsets and of responses are given around their own medians. Firefox measures its output's latency
/// once in a session, so each browser runs several sessions.
pub fn print_in_browsers() {
    const SESSIONS: usize = 5;
    const SECONDS: u64 = 30;
    let study = format!("{STUDY}{PROBES}'tone'");
    println!("{TABLE_HEADER}");
    for browser in ["chromium", "firefox"].repeat(SESSIONS) {
        let desktop = full_hd_desktop();
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let served = Served::start(folder.path(), &study);
        let sound = SoundServer::new();
        // The first recorder changes the output's latency, which Firefox measures only once.
        let _early_recorder = start_recorder(&sound, Stdio::null());
        let mut command = script([browser, "idle", &format!("{}?id=bench", served.link)]);
        command
            .env("DISPLAY", &desktop.display)
            .env("PULSE_SERVER", sound.address());
        let mut page = Process::spawn(&mut command);
        assert_eq!(page.output_lines().next().unwrap(), "ready");
        sleep_ms(5000);
        check_that_it_draws(&desktop);
        let is_done = AtomicBool::new(false);
        let true_times = thread::scope(|threads| {
            let participant = threads.spawn(|| respond(&desktop, &is_done, tone_detector(&sound)));
            sleep_ms(1000 * SECONDS);
            is_done.store(true, Relaxed);
            participant.join().unwrap()
        });
        sleep_ms(3000);
        page.signal(Signal::INT);
        page.wait_for_exit();
        let [latencies, mut onsets, mut responses] =
            errors_of_probes(&session_in(folder.path()), 0.0, &true_times);
        for (_, errors) in [&mut onsets, &mut responses] {
            let median = Data::new(errors.clone()).median();
            for error in errors {
                *error -= median;
            }
        }
        print_rows(&format!("{browser}, tones"), [latencies, onsets, responses]);
    }
}

fn print_rows(run: &str, rows: impl IntoIterator<Item = (&'static str, Vec<f64>)>) {
    for (quantity, errors) in rows {
        let cells = spread_cells(&errors);
        println!("| {run} | {quantity} | {} | {cells} |", errors.len());
    }
}

fn measure(program: Program, pointer: Pointer) -> Vec<(&'static str, Vec<f64>)> {
    let desktop = full_hd_desktop();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut running = program.start(&desktop, folder.path());
    check_that_it_draws(&desktop);
    let is_done = AtomicBool::new(false);
    let sound = running.sound.as_ref();
    let (drags, true_times) = thread::scope(|threads| {
        let participant = threads.spawn(|| match sound {
            Some(server) => respond(&desktop, &is_done, tone_detector(server)),
            None => respond(&desktop, &is_done, flash_detector(&desktop)),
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
    let start = wall_ms_of(&read_table(&session.join("summary.csv"))[0]);
    errors.extend(errors_of_probes(&session, start, &true_times));
    errors
}

/// Answers each signal with a key press until `is_done` is set. `notice` waits for the next signal,
/// and returns the time at which that signal began.
fn respond(
    desktop: &Desktop,
    is_done: &AtomicBool,
    mut notice: impl FnMut() -> f64,
) -> Vec<ProbeTimes> {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut true_times = Vec::new();
    // The first signal is not answered, because it may have begun before this thread was watching.
    notice();
    sleep_ms(AFTER_SIGNAL_MS);
    while !is_done.load(Relaxed) {
        let signal = notice();
        sleep(random_duration(&mut random, 150, 350));
        let press = wall_ms();
        desktop.press_key(KeyCode::SPACE);
        desktop.release_key(KeyCode::SPACE);
        true_times.push(ProbeTimes { signal, press });
    }
    true_times
}

/// Returns a function that waits for the next flash and gives its time. The function asks the X
/// server to report changes to the screen, because polling would keep the server busy.
fn flash_detector(desktop: &Desktop) -> impl FnMut() -> f64 {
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

/// Records what the sound server plays.
fn start_recorder(server: &SoundServer, output: Stdio) -> Process {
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
    Process::spawn(&mut command)
}

/// Returns a function that waits for the next tone and gives its time. A tone begins where sound
/// follows silence in what the sound server plays. The server delivers a block of samples as it begins
/// to play it. One delivery may be late, so the recording is timed by the median of the latest.
fn tone_detector(server: &SoundServer) -> impl FnMut() -> f64 {
    let (mut heard, output) = std::io::pipe().unwrap();
    let recorder = start_recorder(server, output.into());
    let mut bytes = vec![0; 1 << 16];
    move || {
        let _kept_running = &recorder;
        let mut has_been_silent = false;
        let mut recorded_ms = 0.0;
        let mut last_read = 0.0;
        // When the recording began, going by each delivery.
        let mut starts = Vec::new();
        loop {
            let count = heard.read(&mut bytes).unwrap();
            let now = wall_ms();
            if now - std::mem::replace(&mut last_read, now) > SAME_DELIVERY_MS {
                starts.push(now - recorded_ms);
            }
            let latest = &starts[starts.len().saturating_sub(DELIVERIES_COMPARED)..];
            let began = Data::new(latest.to_vec()).median() + recorded_ms;
            recorded_ms += (count / 2) as f64 / SAMPLES_PER_MS;
            let mut samples = bytes[..count].as_chunks().0.iter();
            let first_loud =
                samples.position(|&pair| i16::from_le_bytes(pair).unsigned_abs() > AUDIBLE);
            match first_loud {
                Some(index) if has_been_silent => return began + index as f64 / SAMPLES_PER_MS,
                _ => has_been_silent = first_loud.is_none(),
            }
        }
    }
}

/// Returns the error of each move's recorded latency. `drags` holds the true times of the presses
/// and releases, alternately.
fn errors_of_moves(session: &Path, drags: &[f64]) -> Vec<f64> {
    let releases: Vec<f64> = drags.iter().copied().skip(1).step_by(2).collect();
    let true_latencies = differences(&releases[1..], &releases);
    // The first move is left out, because `check_that_it_draws` made it.
    let moves = &read_table(&session.join("moves.csv"))[1..];
    let legal = moves.iter().filter(|row| row["outcome"] == "legal");
    assert_eq!(legal.count(), releases.len(), "a probe has cost a move");
    let latencies = moves[1..]
        .iter()
        .map(|row| row["latency_ms"].parse().unwrap());
    differences(&latencies.collect::<Vec<f64>>(), &true_latencies)
}

/// `start` is the time from which the session's times count, in milliseconds since 1970.
fn errors_of_probes(
    session: &Path,
    start: f64,
    true_times: &[ProbeTimes],
) -> [(&'static str, Vec<f64>); 3] {
    let hits = hits_of(session, true_times);
    let latencies = errors_in(&hits, "latency_ms", true_times, |own| {
        own.press - own.signal
    });
    let onsets = errors_in(&hits, "onset_ms", true_times, |own| own.signal - start);
    let responses = errors_in(&hits, "response_ms", true_times, |own| own.press - start);
    [
        ("a probe's latency", latencies),
        ("its onset", onsets),
        ("its response", responses),
    ]
}

fn hits_of(session: &Path, true_times: &[ProbeTimes]) -> Vec<HashMap<String, String>> {
    let mut hits = read_table(&session.join("probes.csv"));
    hits.retain(|row| row["outcome"] == "hit");
    assert_eq!(
        hits.len(),
        true_times.len(),
        "a response was not recorded as a hit"
    );
    hits
}

fn errors_in(
    hits: &[HashMap<String, String>],
    column: &str,
    true_times: &[ProbeTimes],
    truth: impl Fn(&ProbeTimes) -> f64,
) -> Vec<f64> {
    let pairs = hits.iter().zip(true_times);
    let errors = pairs.map(|(row, times)| row[column].parse::<f64>().unwrap() - truth(times));
    errors.collect()
}
