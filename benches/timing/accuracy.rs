//! Measures how far the recorded time of a press or a release is from the time at which it was
//! injected.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use rustix::process::Signal;
use statrs::statistics::{Data, OrderStatistics, Statistics};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt, Device, EventMask, XIEventMask};
use x11rb::rust_connection::RustConnection;

use crate::board::{DRAGS, Pointer, check_that_it_draws, full_hd_desktop, inject_drags, wall_ms};
use crate::desktop::{Desktop, Process, SoundServer, sleep_ms};
use crate::program::{Program, Recording};

const TABLE_HEADER: &str = "\
| run | mean ms | SD ms | 99th ms | largest ms | drop − pick-up ms | lost | late, not flagged | frame ms |
|---|---|---|---|---|---|---|---|---|";

const STALL_MS: u64 = 200;
const BETWEEN_STALLS_MS: u64 = 300;
/// How long the program is given to handle the last drag before it is ended.
const AFTER_THE_DRAGS_MS: u64 = 1000;

/// A recorded time that is late by more than this counts as having been delayed by a stall.
const STALLED_MS: f64 = 50.0;

/// What else the computer is doing during the drags.
#[derive(Clone, Copy)]
enum Load {
    None,
    BusyCores,
    /// The program is suspended repeatedly.
    Stalls,
}

/// The circumstances in which programs are measured.
pub struct Condition {
    pub name: &'static str,
    pointer: Pointer,
    load: Load,
}

pub const IDLE: Condition = Condition {
    name: "idle",
    pointer: Pointer::Jumps,
    load: Load::None,
};
pub const DRAG: Condition = Condition {
    name: "drag 500 Hz",
    pointer: Pointer::ReportsAtHz(500),
    load: Load::None,
};
pub const FAST_DRAG: Condition = Condition {
    name: "drag 1000 Hz",
    pointer: Pointer::ReportsAtHz(1000),
    load: Load::None,
};
pub const BUSY_CORES: Condition = Condition {
    name: "busy cores",
    load: Load::BusyCores,
    ..DRAG
};
const STALLS: Condition = Condition {
    name: "200 ms stalls",
    load: Load::Stalls,
    ..DRAG
};

/// The programs that are measured once in each condition. The comparison with ioHub is in `rounds`.
const RUNS: [(Condition, &[Program]); 3] = [
    (
        DRAG,
        &[
            Program::HanoiLab,
            Program::HanoiLabWithMedia,
            Program::HanoiLabWithBackground,
            Program::HanoiLabOnFourPegs,
            Program::HanoiLabOnWayland,
            Program::HanoiLabUnderWine,
            Program::PsychoPyWithIoHub,
            Program::PsychoPy,
        ],
    ),
    (
        BUSY_CORES,
        &[Program::HanoiLabWithMedia, Program::HanoiLabOnWayland],
    ),
    (
        STALLS,
        &[
            Program::HanoiLab,
            Program::HanoiLabOnWayland,
            Program::HanoiLabUnderWine,
            Program::PsychoPyWithIoHub,
            Program::PsychoPy,
        ],
    ),
];

/// Measures and prints each row whose name passes `is_chosen`.
pub fn print_table(is_chosen: impl Fn(&str) -> bool) {
    let header = Once::new();
    for (condition, programs) in &RUNS {
        for &program in *programs {
            let name = format!("{}, {}", condition.name, program.name());
            if is_chosen(&format!("single, {name}")) {
                let (injected, recording) = measure(program, condition);
                header.call_once(|| println!("{TABLE_HEADER}"));
                println!("| {name} | {} |", cells(&injected, &recording));
            }
        }
    }
}

/// Measures one program in one condition, and returns the injected times with the recorded ones.
pub fn measure(program: Program, condition: &Condition) -> (Vec<f64>, Recording) {
    let desktop = full_hd_desktop();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut running = program.start(&desktop, folder.path());
    check_that_it_draws(&desktop);
    let injected = inject_under_load(&desktop, Some(&running.process), condition);
    // Sound is recorded only after the drags, so that the recorder takes no processor time from the
    // measurement.
    let recorder = running.sound.as_ref().map(SoundServer::record);
    sleep_ms(AFTER_THE_DRAGS_MS);
    if let Some(recorder) = recorder {
        assert!(
            recorder.finish().seconds_of_sound() > 0.0,
            "the last move was not heard"
        );
    }
    running.process.signal(Signal::INT);
    running.process.wait_for_exit();

    let mut recording = program.recording(folder.path());
    // The first press and release are left out, because `check_that_it_draws` made them.
    recording.times_ms.drain(..2);
    recording.flags.drain(..2);
    (injected, recording)
}

/// Returns the cells of a table row after its name.
fn cells(injected: &[f64], recording: &Recording) -> String {
    let recorded = &recording.times_ms;
    let errors = error_cells(injected, recorded);
    let times = recorded.iter().zip(injected).zip(&recording.flags);
    let unflagged = times
        .filter(|&((recorded, injected), is_flagged)| {
            recorded - injected > STALLED_MS && !is_flagged
        })
        .count();
    let frame = match recording.median_frame_ms {
        Some(milliseconds) => format!("{milliseconds:.1}"),
        None => String::new(),
    };
    format!("{errors} | {unflagged} | {frame}")
}

fn inject_under_load(
    desktop: &Desktop,
    process: Option<&Process>,
    condition: &Condition,
) -> Vec<f64> {
    let is_done = AtomicBool::new(false);
    thread::scope(|threads| {
        match condition.load {
            Load::None => {}
            Load::BusyCores => {
                let cores = thread::available_parallelism().unwrap().get();
                for _ in 0..cores {
                    threads.spawn(|| spin_until(&is_done));
                }
            }
            Load::Stalls => {
                threads.spawn(|| stall_until(&is_done, process.expect("a program to stall")));
            }
        }
        let injected = inject_drags(desktop, condition.pointer);
        is_done.store(true, Relaxed);
        injected
    })
}

fn spin_until(is_done: &AtomicBool) {
    while !is_done.load(Relaxed) {
        std::hint::spin_loop();
    }
}

fn stall_until(is_done: &AtomicBool, process: &Process) {
    while !is_done.load(Relaxed) {
        process.signal(Signal::STOP);
        sleep_ms(STALL_MS);
        process.signal(Signal::CONT);
        sleep_ms(BETWEEN_STALLS_MS);
    }
}

/// Measures a thread that does nothing but wait for the X server's events. No program could time
/// input better on this computer. Returns the error of each time.
pub fn measure_bare_listener(condition: &Condition) -> Vec<f64> {
    let desktop = full_hd_desktop();
    let listener = listen_to_buttons(&desktop);
    let recorder = thread::spawn(move || record_button_times(&listener));
    let injected = inject_under_load(&desktop, None, condition);
    let recorded = recorder.join().unwrap();
    differences(&recorded, &injected)
}

fn listen_to_buttons(desktop: &Desktop) -> RustConnection {
    let (listener, _) = RustConnection::connect(Some(&desktop.display)).unwrap();
    let version = listener.xinput_xi_query_version(2, 2);
    version.unwrap().reply().unwrap();
    let buttons = EventMask {
        deviceid: Device::ALL_MASTER.into(),
        mask: vec![XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE],
    };
    listener
        .xinput_xi_select_events(desktop.root, &[buttons])
        .unwrap()
        .check()
        .unwrap();
    listener
}

fn record_button_times(listener: &RustConnection) -> Vec<f64> {
    let mut times = Vec::new();
    while times.len() < 2 * DRAGS {
        let event = listener.wait_for_event().unwrap();
        let time = wall_ms();
        if let Event::XinputRawButtonPress(_) | Event::XinputRawButtonRelease(_) = event {
            times.push(time);
        }
    }
    times
}

/// Returns the table's cells from "mean ms" to "lost". Both lists hold the times of presses and
/// releases, alternately.
fn error_cells(injected: &[f64], recorded: &[f64]) -> String {
    let lost = injected.len() as i64 - recorded.len() as i64;
    if lost != 0 {
        return format!("| | | | | {lost}");
    }
    let errors = differences(recorded, injected);
    let pickup_mean = errors.iter().step_by(2).mean();
    let drop_mean = errors.iter().skip(1).step_by(2).mean();
    let bias = drop_mean - pickup_mean;
    format!("{} | {bias:.2} | {lost}", spread_cells(&errors))
}

pub fn differences(these: &[f64], less_those: &[f64]) -> Vec<f64> {
    let pairs = these.iter().zip(less_those);
    pairs.map(|(this, that)| this - that).collect()
}

/// Returns the table's cells from "mean ms" to "largest ms".
pub fn spread_cells(errors: &[f64]) -> String {
    let sizes: Vec<f64> = errors.iter().map(|error| error.abs()).collect();
    let figures = [
        errors.iter().mean(),
        errors.iter().std_dev(),
        Data::new(sizes).percentile(99),
        errors.iter().abs_max(),
    ];
    figures.map(|figure| format!("{figure:.2}")).join(" | ")
}
