//! Injects presses and releases at known times, and compares those times with the ones that Hanoi
//! Lab records in moves.csv, and with the ones that PsychoPy and jsPsych record. It also times the
//! start screen and the server. If words are given after `--`, only the measurements whose names
//! contain all of them are run.

#[cfg(target_os = "linux")]
mod accuracy;
#[cfg(target_os = "linux")]
mod board;
#[cfg(target_os = "linux")]
mod browser;
#[cfg(target_os = "linux")]
#[path = "../../tests/hanoi/window/driver/colours.rs"]
#[allow(dead_code, reason = "the window tests use the rest of this module")]
mod colours;
#[cfg(target_os = "linux")]
#[path = "../../tests/hanoi/window/driver/desktop/mod.rs"]
#[allow(
    dead_code,
    unused_imports,
    reason = "the window tests use the rest of this module"
)]
mod desktop;
#[cfg(target_os = "linux")]
mod footprint;
#[cfg(target_os = "linux")]
mod onsets;
#[cfg(target_os = "linux")]
mod probes;
#[cfg(target_os = "linux")]
mod program;
#[cfg(target_os = "linux")]
mod rounds;
#[cfg(target_os = "linux")]
mod served;
#[cfg(target_os = "linux")]
mod server;
#[cfg(target_os = "linux")]
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod tracing;
#[cfg(target_os = "linux")]
mod workbench;

#[cfg(target_os = "linux")]
fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_chosen = |name: &str| words.iter().all(|word| name.contains(word));
    rounds::print_table(is_chosen);
    accuracy::print_table(is_chosen);
    probes::print_table(is_chosen);
    for program in [
        program::Program::HanoiLab,
        program::Program::HanoiLabOnFourPegs,
    ] {
        if is_chosen(&format!("footprint of {}", program.name())) {
            footprint::print(program);
        }
    }
    browser::print_table(is_chosen);
    let others: [(&str, fn()); 8] = [
        ("tones online", probes::print_in_browsers),
        ("onsets", onsets::print),
        ("tracing times", tracing::print_times),
        ("tracing hour", tracing::print_hour),
        ("workbench", workbench::print),
        ("online first screen", browser::print_first_screen),
        ("online load", server::print_load),
        ("online enrolment", server::print_enrolment),
    ];
    for (name, print) in others {
        if is_chosen(name) {
            print();
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    panic!("this benchmark needs Linux and Xvfb");
}
