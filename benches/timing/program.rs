//! The programs that are compared: how each is started, and how its times are read back.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use chrono::DateTime;

use crate::desktop::{Desktop, Process, SoundServer, WINE, Weston, Wine};
use crate::support::{BENCHES, HANOI, python};

pub const STUDY: &str = "\
[[block]]
instructions = ''
trials = [{ disks = 10 }]";

/// A study in which a picture is shown below the board, and every move plays a sound.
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

/// Settings to append to `STUDY`: the largest puzzle, with every feature that computes a distance
/// after each move.
const FOUR_PEGS: &str = "
pegs = 4
subgoal = true
hints = true
move_feedback = 'always'";

/// A setting to append to `STUDY`, which puts a picture behind the board.
const BACKGROUND: &str = concat!(
    "\nappearance.background = '",
    env!("CARGO_MANIFEST_DIR"),
    "/config/isomorphs/beach.svg'"
);

/// Settings to append to `STUDY`, which add probes. The kind of signal must be appended after them.
pub const PROBES: &str = "
probe.every_s = [0.5, 0.7]
probe.window_ms = 480
probe.signal = ";

/// A program with a board to drag disks on.
#[derive(Clone, Copy)]
pub enum Program {
    HanoiLab,
    HanoiLabWithMedia,
    HanoiLabWithBackground,
    HanoiLabOnFourPegs,
    HanoiLabTracing,
    HanoiLabWithFlashes,
    HanoiLabWithTones,
    HanoiLabOnWayland,
    HanoiLabUnderWine,
    PsychoPy,
    PsychoPyWithIoHub,
}

/// A program that has been started, with the servers that it runs on. The fields are dropped in
/// this order, so the program ends before its servers.
pub struct Running {
    pub process: Process,
    pub sound: Option<SoundServer>,
    _weston: Option<Weston>,
    _wine: Option<Wine>,
}

/// The times that a measured program recorded.
pub struct Recording {
    /// The wall-clock time of each press and release.
    pub times_ms: Vec<f64>,
    /// The median time to draw a frame. Only Hanoi Lab records this.
    pub median_frame_ms: Option<f64>,
    /// For each element of `times_ms`, whether the program flagged that time as possibly late.
    pub flags: Vec<bool>,
}

impl Program {
    pub fn name(self) -> &'static str {
        match self {
            Program::HanoiLab => "Hanoi Lab",
            Program::HanoiLabWithMedia => "Hanoi Lab with pictures and sound",
            Program::HanoiLabWithBackground => "Hanoi Lab with a background",
            Program::HanoiLabOnFourPegs => "Hanoi Lab on four pegs",
            Program::HanoiLabTracing => "Hanoi Lab with record_pointer",
            Program::HanoiLabWithFlashes => "flashes",
            Program::HanoiLabWithTones => "tones",
            Program::HanoiLabOnWayland => "Hanoi Lab on Wayland",
            Program::HanoiLabUnderWine => "Hanoi Lab under Wine",
            Program::PsychoPy => "PsychoPy's window",
            Program::PsychoPyWithIoHub => "PsychoPy's ioHub",
        }
    }

    /// Starts the program with its board showing. The program stores everything in `folder`.
    pub fn start(self, desktop: &Desktop, folder: &Path) -> Running {
        let has_sound = matches!(
            self,
            Program::HanoiLabWithMedia | Program::HanoiLabWithTones
        );
        let sound = has_sound.then(SoundServer::new);
        let weston = matches!(self, Program::HanoiLabOnWayland).then(|| Weston::start(desktop));
        let wine = matches!(self, Program::HanoiLabUnderWine).then(Wine::new);

        let mut command = as_ordinary_user();
        if let Some(wine) = &wine {
            command.arg(WINE).arg(&wine.program);
        } else if self.is_psychopy() {
            command.arg(python());
        } else {
            command.arg(HANOI);
        }
        command.args(self.arguments(folder));
        keep_within(folder, &mut command);
        if let Some(server) = &sound {
            command.env("PULSE_SERVER", server.address());
        }
        let process = match &weston {
            Some(weston) => {
                weston.serve(&mut command);
                Process::spawn(command.stdout(Stdio::null()))
            }
            None => desktop.open(&mut command),
        };
        Running {
            process,
            sound,
            _weston: weston,
            _wine: wine,
        }
    }

    pub fn recording(self, folder: &Path) -> Recording {
        match self {
            _ if self.is_psychopy() => psychopy_recording(folder),
            Program::HanoiLabOnFourPegs => hanoi_recording(folder, "D"),
            _ => hanoi_recording(folder, "C"),
        }
    }

    fn is_psychopy(self) -> bool {
        matches!(self, Program::PsychoPy | Program::PsychoPyWithIoHub)
    }

    /// Returns the program's arguments, and writes the session file that they name into `folder`.
    fn arguments(self, folder: &Path) -> Vec<String> {
        let script = format!("{BENCHES}/timing/board.py");
        let study = match self {
            Program::PsychoPy => return vec![script],
            Program::PsychoPyWithIoHub => return vec![script, "--iohub".into()],
            Program::HanoiLabWithMedia => STUDY_WITH_MEDIA,
            Program::HanoiLabWithBackground => &format!("{STUDY}{BACKGROUND}"),
            Program::HanoiLabOnFourPegs => &format!("{STUDY}{FOUR_PEGS}"),
            Program::HanoiLabTracing => &format!("{STUDY}\nrecord_pointer = true"),
            Program::HanoiLabWithFlashes => &format!("{STUDY}{PROBES}'flash'"),
            Program::HanoiLabWithTones => &format!("{STUDY}{PROBES}'tone'"),
            _ => STUDY,
        };
        arguments_to_run(study, folder)
    }
}

/// Prepares Hanoi Lab to run a session file, and to store everything in `folder`.
pub fn start_study(study: &str, folder: &Path) -> Command {
    let mut command = as_ordinary_user();
    command.arg(HANOI).args(arguments_to_run(study, folder));
    keep_within(folder, &mut command);
    command
}

fn arguments_to_run(study: &str, folder: &Path) -> Vec<String> {
    fs::write(folder.join("s.toml"), study).unwrap();
    let arguments = ["run", "s.toml", "--participant", "bench"];
    arguments.map(String::from).into()
}

fn keep_within(folder: &Path, command: &mut Command) {
    command.current_dir(folder).stderr(Stdio::null());
    command.env("HOME", folder).env("XDG_CONFIG_HOME", folder);
}

/// Prepares a command that runs its arguments without the right to raise a thread's priority. Root
/// has that right, and most users do not.
fn as_ordinary_user() -> Command {
    let mut command = Command::new("setpriv");
    if rustix::process::geteuid().is_root() {
        command.args(["--bounding-set", "-sys_nice"]);
    }
    command
}

/// Returns the folder of the one session that Hanoi Lab has stored under `folder`.
pub fn session_in(folder: &Path) -> PathBuf {
    fs::read_dir(folder.join("data/s"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.join("moves.csv").exists())
        .unwrap()
}

/// Returns a row's `timestamp` in milliseconds since 1970.
pub fn wall_ms_of(row: &HashMap<String, String>) -> f64 {
    let timestamp = DateTime::parse_from_rfc3339(&row["timestamp"]).unwrap();
    timestamp.timestamp_micros() as f64 / 1e3
}

fn hanoi_recording(folder: &Path, last_peg: &str) -> Recording {
    let session = session_in(folder);
    let moves = read_table(&session.join("moves.csv"));
    let measured_moves = &moves[1..];
    for (row, to_peg) in measured_moves
        .iter()
        .zip([last_peg, "A"].into_iter().cycle())
    {
        assert!(
            row["outcome"] == "legal" && row["to_peg"] == to_peg,
            "the recorded moves are not those that were made"
        );
    }

    let mut times_ms = Vec::new();
    let mut flags = Vec::new();
    for row in &moves {
        let dropped_ms = wall_ms_of(row);
        let movement_ms: f64 = row["movement_ms"].parse().unwrap();
        times_ms.push(dropped_ms - movement_ms);
        times_ms.push(dropped_ms);
        flags.extend([row["maybe_late"] == "1"; 2]);
    }
    let summary = read_table(&session.join("summary.csv"));
    Recording {
        times_ms,
        flags,
        median_frame_ms: Some(summary[0]["frame_median_ms"].parse().unwrap()),
    }
}

fn psychopy_recording(folder: &Path) -> Recording {
    let stamps = fs::read_to_string(folder.join("stamps.txt")).unwrap();
    let times_ms: Vec<f64> = stamps
        .lines()
        .map(|seconds| seconds.parse::<f64>().unwrap() * 1e3)
        .collect();
    Recording {
        flags: vec![false; times_ms.len()],
        times_ms,
        median_frame_ms: None,
    }
}

/// Reads a CSV table. Each row maps the names of the columns to its cells.
pub fn read_table(table: &Path) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(table).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}
