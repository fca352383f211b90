//! Helpers that both benchmarks share: the Python environment for the programs that Hanoi Lab is
//! compared with, a reader of a process's peak memory, and a study that is slow to forecast.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
pub const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");

/// Runs a command to its end, and panics if it fails.
pub fn succeed(command: &mut Command) {
    let output = command
        .output()
        .unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// Returns the path of a Python that has pandas and PsychoPy, and installs it under target/ on
/// first use.
pub fn python() -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    let python = home.join("bin/python");
    let ready = home.join("ready");
    if !ready.exists() {
        succeed(Command::new("python3").args(["-m", "venv"]).arg(&home));
        pip_install(&python, &["-r", &format!("{BENCHES}/requirements.txt")]);
        // PsychoPy's own dependencies include Qt, video and sound, which the benchmark's board does
        // not use.
        pip_install(&python, &["--no-deps", "psychopy==2026.2.5"]);
        fs::write(ready, "").unwrap();
    }
    python
}

fn pip_install(python: &Path, arguments: &[&str]) {
    let mut command = Command::new(python);
    succeed(command.args(["-m", "pip", "install"]).args(arguments));
}

/// Returns the peak resident memory of a process so far, or `None` once the process has ended.
pub fn peak_megabytes(pid: u32) -> Option<f64> {
    // When a process ends, its status file first loses the VmHWM line, and then disappears.
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let size = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = size.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

/// A session file with 100 groups whose sessions would take days, so that the forecast simulates as
/// much as it ever does.
pub fn study_with_a_long_forecast() -> String {
    let groups = String::from_iter((1..=100).map(|number| format!("{{ name = 'g{number}' }},")));
    format!("group = [{groups}]\nblock = {{ repeat = 100, trials.disks = 10 }}")
}
