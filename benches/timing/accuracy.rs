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
use crate::program::Program;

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

/// The circumstances in which each program is measured.
struct Condition {
    name: &'static str,
    pointer: Pointer,
    load: Load,
    /// The extra programs to measure in this condition. Hanoi Lab on X11 and PsychoPy's ioHub are
    /// measured in every condition.
    others: &'static [Program],
}

const CONDITIONS: [Condition; 6] = [
    Condition {
        name: "idle",
        pointer: Pointer::Jumps,
        load: Load::None,
        others: &[Program::HanoiLabOnWayland],
    },
    Condition {
        name: "drag 125 Hz",
        pointer: Pointer::ReportsAtHz(125),
        load: Load::None,
        others: &[],
    },
    Condition {
        name: "drag 500 Hz",
        pointer: Pointer::ReportsAtHz(500),
        load: Load::None,
        others: &[
            Program::HanoiLabWithMedia,
            Program::HanoiLabWithBackground,
            Program::HanoiLabOnFourPegs,
            Program::HanoiLabOnWayland,
            Program::HanoiLabUnderWine,
            Program::PsychoPy,
        ],
    },
    Condition {
        name: "drag 1000 Hz",
        pointer: Pointer::ReportsAtHz(1000),
        load: Load::None,
        others: &[],
    },
    Condition {
        name: "busy cores",
        pointer: Pointer::ReportsAtHz(500),
        load: Load::BusyCores,
        others: &[Program::HanoiLabWithMedia, Program::HanoiLabOnWayland],
    },
    Condition {
        name: "200 ms stalls",
        pointer: Pointer::ReportsAtHz(500),
        load: Load::Stalls,
        others: &[
            Program::HanoiLabOnWayland,
            Program::HanoiLabUnderWine,
            Program::PsychoPy,
        ],
    },
];

/// Measures and prints each row whose name passes `is_chosen`.
pub fn print_table(is_chosen: impl Fn(&str) -> bool) {
    let header = Once::new();
    let print_row = |name: &str, cells: String| {
        header.call_once(|| println!("{TABLE_HEADER}"));
        println!("| {name} | {cells} |");
    };
    for condition in &CONDITIONS {
        let both = [Program::HanoiLab, Program::PsychoPyWithIoHub];
        for &program in both.iter().chain(condition.others) {
            let name = format!("{}, {}", condition.name, program.name());
            if is_chosen(&name) {
                print_row(&name, measure(program, condition));
            }
        }
        let name = format!("{}, bare listener", condition.name);
        if ["idle", "drag 500 Hz", "busy cores"].contains(&condition.name) && is_chosen(&name) {
            print_row(&name, format!("{} | |", measure_bare_listener(condition)));
        }
    }
}

/// Measures one program in one condition, and returns the cells of its table row after the name.
fn measure(program: Program, condition: &Condition) -> String {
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

    let recording = program.recording(folder.path());
    // The first press and release are left out, because `check_that_it_draws` made them.
    let recorded = &recording.times_ms[2..];
    let errors = error_cells(&injected, recorded);
    let times = recorded.iter().zip(&injected).zip(&recording.flags[2..]);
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
/// input better on this computer.
fn measure_bare_listener(condition: &Condition) -> String {
    let desktop = full_hd_desktop();
    let listener = listen_to_buttons(&desktop);
    let recorder = thread::spawn(move || record_button_times(&listener));
    let injected = inject_under_load(&desktop, None, condition);
    let recorded = recorder.join().unwrap();
    error_cells(&injected, &recorded)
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
