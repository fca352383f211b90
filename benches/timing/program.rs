//! The programs that are compared: how each is started, and how its times are read back.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use chrono::DateTime;

use crate::support::{BENCHES, HANOI, python};

const STUDY: &str = "\
[[block]]
instructions = ''
trials = [{ disks = 10 }]";

/// A picture stays under the board, and every move has a sound.
const STUDY_WITH_MEDIA: &str = concat!(
    "[[block]]
     instructions = ''
     trials = [{ disks = 10 }]
     text = { how_drag = '![](",
    env!("CARGO_MANIFEST_DIR"),
    "/config/children/frogs.svg)' }
     sounds = { legal = '",
    env!("CARGO_MANIFEST_DIR"),
    "/config/children/hooray.ogg' }"
);

/// A program with a board to drag disks on.
#[derive(Clone, Copy)]
pub enum Program {
    HanoiLab,
    /// It needs a sound server.
    HanoiLabWithMedia,
    PsychoPy,
}

/// What a program stored.
pub struct Recording {
    /// The wall time of each press and release, those of the first, unmeasured drag included.
    pub times_ms: Vec<f64>,
    /// Only Hanoi Lab stores it.
    pub median_frame_ms: Option<f64>,
}

impl Program {
    pub fn name(self) -> &'static str {
        match self {
            Program::HanoiLab => "Hanoi Lab",
            Program::HanoiLabWithMedia => "Hanoi Lab with pictures and sound",
            Program::PsychoPy => "PsychoPy",
        }
    }

    /// The command that opens the board, and stores everything in `folder`.
    pub fn command(self, folder: &Path) -> Command {
        let mut command = match self {
            Program::HanoiLab => hanoi_command(folder, STUDY),
            Program::HanoiLabWithMedia => hanoi_command(folder, STUDY_WITH_MEDIA),
            Program::PsychoPy => psychopy_command(folder),
        };
        command.current_dir(folder).stderr(Stdio::null());
        command
    }

    pub fn recording(self, folder: &Path) -> Recording {
        match self {
            Program::HanoiLab | Program::HanoiLabWithMedia => hanoi_recording(folder),
            Program::PsychoPy => psychopy_recording(folder),
        }
    }
}

fn hanoi_command(folder: &Path, study: &str) -> Command {
    fs::write(folder.join("s.toml"), study).unwrap();
    let mut command = Command::new(HANOI);
    command
        .args(["run", "s.toml", "--participant", "bench"])
        .env("XDG_CONFIG_HOME", folder);
    command
}

fn psychopy_command(folder: &Path) -> Command {
    let mut command = Command::new(python());
    command
        .arg(format!("{BENCHES}/timing/board.py"))
        .env("HOME", folder);
    command
}

fn hanoi_recording(folder: &Path) -> Recording {
    let session = fs::read_dir(folder.join("data/s"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.join("moves.csv").exists())
        .unwrap();
    let moves = read_table(&session.join("moves.csv"));
    let measured_moves = &moves[1..];
    for (row, to_peg) in measured_moves.iter().zip(["C", "A"].into_iter().cycle()) {
        assert!(
            row["outcome"] == "legal" && row["to_peg"] == to_peg,
            "the recorded moves are not those that were made"
        );
    }

    let mut times_ms = Vec::new();
    for row in &moves {
        let timestamp = DateTime::parse_from_rfc3339(&row["timestamp"]).unwrap();
        let dropped_ms = timestamp.timestamp_micros() as f64 / 1e3;
        let movement_ms: f64 = row["movement_ms"].parse().unwrap();
        times_ms.push(dropped_ms - movement_ms);
        times_ms.push(dropped_ms);
    }
    let summary = read_table(&session.join("summary.csv"));
    Recording {
        times_ms,
        median_frame_ms: Some(summary[0]["frame_median_ms"].parse().unwrap()),
    }
}

fn psychopy_recording(folder: &Path) -> Recording {
    let stamps = fs::read_to_string(folder.join("stamps.txt")).unwrap();
    let times_ms = stamps
        .lines()
        .map(|seconds| seconds.parse::<f64>().unwrap() * 1e3)
        .collect();
    Recording {
        times_ms,
        median_frame_ms: None,
    }
}

/// Each row, with its cells by the name of their column.
fn read_table(table: &Path) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(table).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}
