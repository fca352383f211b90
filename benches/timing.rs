//! Injects presses and releases at known times, and compares them with what was recorded: by Hanoi Lab in
//! moves.csv, and by a minimal board in PsychoPy. Words after `--` choose the runs whose names hold them all.

#[cfg(target_os = "linux")]
#[path = "../tests/hanoi/window/desktop.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod desktop;
#[cfg(target_os = "linux")]
#[path = "timing/run.rs"]
mod run;
#[cfg(target_os = "linux")]
mod support;

#[cfg(target_os = "linux")]
fn main() {
    run::all();
}

#[cfg(not(target_os = "linux"))]
fn main() {
    panic!("this benchmark needs Linux and Xvfb");
}
