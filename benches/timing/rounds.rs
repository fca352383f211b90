//! Compares the spread of programs' timing errors. A shared machine is quiet at one time and noisy at
//! another, so the programs take turns, and each is compared with the others of its own round.

use std::sync::Once;

use statrs::statistics::{Data, Median, Statistics};

use crate::accuracy::{
    BUSY_CORES, Condition, DRAG, FAST_DRAG, IDLE, differences, measure, measure_bare_listener,
};
use crate::program::Program;

const ROUNDS: usize = 5;

const TABLE_HEADER: &str = "\
| run | timed by | median SD ms | its SD over Hanoi Lab's: median (range) | SD in each round |
|---|---|---|---|---|";

/// Something that times presses and releases.
#[derive(Clone, Copy)]
enum Timer {
    Program(Program),
    BareListener,
}

const HANOI_LAB: Timer = Timer::Program(Program::HanoiLab);
const WITH_PEERS: &[Timer] = &[
    HANOI_LAB,
    Timer::Program(Program::PsychoPyWithIoHub),
    Timer::BareListener,
];

/// The timers of each comparison. The others are compared with the first.
const COMPARISONS: [(Condition, &[Timer]); 4] = [
    (IDLE, WITH_PEERS),
    (DRAG, WITH_PEERS),
    (BUSY_CORES, WITH_PEERS),
    (
        FAST_DRAG,
        &[HANOI_LAB, Timer::Program(Program::HanoiLabTracing)],
    ),
];

/// Measures and prints each comparison whose name passes `is_chosen`.
pub fn print_table(is_chosen: impl Fn(&str) -> bool) {
    let header = Once::new();
    for (condition, timers) in &COMPARISONS {
        if !is_chosen(&format!("rounds, {}", condition.name)) {
            continue;
        }
        let mut spreads = vec![Vec::new(); timers.len()];
        for _ in 0..ROUNDS {
            for (timer, own) in timers.iter().zip(&mut spreads) {
                own.push(timer.errors(condition).std_dev());
            }
        }
        header.call_once(|| println!("{TABLE_HEADER}"));
        for (timer, own) in timers.iter().zip(&spreads) {
            let cells = cells(own, &spreads[0]);
            println!("| {} | {} | {cells} |", condition.name, timer.name());
        }
    }
}

fn cells(spreads: &[f64], of_hanoi_lab: &[f64]) -> String {
    let pairs = spreads.iter().zip(of_hanoi_lab);
    let ratios = Vec::from_iter(pairs.map(|(own, ours)| own / ours));
    let each = Vec::from_iter(spreads.iter().map(|spread| format!("{spread:.2}")));
    format!(
        "{:.2} | {:.1} ({:.1} to {:.1}) | {}",
        Data::new(spreads.to_vec()).median(),
        Data::new(ratios.clone()).median(),
        Statistics::min(&ratios),
        Statistics::max(&ratios),
        each.join(" ")
    )
}

impl Timer {
    fn name(self) -> &'static str {
        match self {
            Timer::Program(program) => program.name(),
            Timer::BareListener => "bare listener",
        }
    }

    fn errors(self, condition: &Condition) -> Vec<f64> {
        let Timer::Program(program) = self else {
            return measure_bare_listener(condition);
        };
        let (injected, recording) = measure(program, condition);
        let recorded = recording.times_ms;
        assert_eq!(
            recorded.len(),
            injected.len(),
            "{} has lost input",
            self.name()
        );
        differences(&recorded, &injected)
    }
}
