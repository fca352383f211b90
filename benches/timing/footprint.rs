//! Measures how soon Hanoi Lab shows its first board, and how much memory and processor time it
//! uses.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use statrs::statistics::{Data, OrderStatistics};

use crate::board::{Pointer, check_that_it_draws, full_hd_desktop, inject_drags, wait_for_board};
use crate::colours;
use crate::desktop::{Area, Desktop, Process, watch_until};
use crate::program::Program;
use crate::support::peak_megabytes;

const STARTS: usize = 9;
const IDLE_S: u64 = 10;
const BEHIND_THE_BOARD: Area = Area::pixel(500, 300);

pub fn print(program: Program) {
    println!("\nfootprint of {}", program.name());
    let desktop = full_hd_desktop();
    let mut start_times_ms = Vec::new();
    for start in 1..=STARTS {
        let folder = tempfile::tempdir().unwrap();
        watch_until("an empty screen", || {
            !desktop.shows(colours::BACKGROUND, BEHIND_THE_BOARD)
        });
        let began = Instant::now();
        let running = program.start(&desktop, folder.path());
        wait_for_board(&desktop);
        start_times_ms.push(began.elapsed().as_secs_f64() * 1e3);
        if start == STARTS {
            print_use_after_playing(&desktop, &running.process);
        }
    }
    let median = Data::new(start_times_ms).median();
    println!("first board after {median:.0} ms (median of {STARTS})");
}

fn print_use_after_playing(desktop: &Desktop, process: &Process) {
    check_that_it_draws(desktop);
    inject_drags(desktop, Pointer::ReportsAtHz(500));
    sleep(Duration::from_secs(1));
    let before_idling = processor_ms(process.id());
    sleep(Duration::from_secs(IDLE_S));
    let used = processor_ms(process.id()) - before_idling;
    let memory = peak_megabytes(process.id()).unwrap();
    println!("{memory:.1} MB at most; {used:.3} ms of processor time in {IDLE_S} s idle");
}

/// Returns the processor time that all threads of a process have used so far.
fn processor_ms(pid: u32) -> f64 {
    let mut total_ms = 0.0;
    // A thread that ends while the threads are being listed is skipped.
    for thread in fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten() {
        let statistics = fs::read_to_string(thread.path().join("schedstat")).unwrap();
        let nanoseconds: f64 = statistics.split(' ').next().unwrap().parse().unwrap();
        total_ms += nanoseconds / 1e6;
    }
    total_ms
}
