//! What both benchmarks need: the Python that the peers run in, and a look at a running process.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
pub const BENCHES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");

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

/// Installs it under target/ on first use.
pub fn python() -> PathBuf {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    let (python, ready) = (home.join("bin/python"), home.join("ready"));
    if !ready.exists() {
        succeed(Command::new("python3").args(["-m", "venv"]).arg(&home));
        succeed(Command::new(&python).args([
            "-m",
            "pip",
            "install",
            "-r",
            &format!("{BENCHES}/requirements.txt"),
        ]));
        // Its own list brings in Qt, video and sound, none of which a board uses.
        succeed(Command::new(&python).args([
            "-m",
            "pip",
            "install",
            "--no-deps",
            "psychopy==2026.2.5",
        ]));
        fs::write(ready, "").unwrap();
    }
    python
}

/// The most that has been resident so far. `None` once the process has ended.
pub fn peak_megabytes(pid: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
