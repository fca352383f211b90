//! A private sound server, and recordings of what is played on it.

use std::f64::consts::TAU;
use std::fs::{self, File};
use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};

use rustix::process::Signal;
use tempfile::{NamedTempFile, TempDir};

use super::{Process, wait_until};

/// The sample rate, in hertz.
const RATE: u32 = 48_000;
const BYTES_PER_SECOND: u64 = 2 * RATE as u64;
/// The number of samples in 20 ms. A recording is analysed in windows of this length.
const WINDOW: usize = RATE as usize / 50;
/// A window counts as silent if its root mean square is below this, where full scale is 1.
const SILENCE: f64 = 0.003;
const SINK: &str = "loudspeakers";

/// A running PulseAudio server with one sink, which discards its sound. The server ends when this
/// is dropped.
pub struct SoundServer {
    server: Process,
    /// The folder that holds the server's socket. This is the last field, so that the folder
    /// outlives the server.
    home: TempDir,
}

impl SoundServer {
    pub fn new() -> SoundServer {
        let home = tempfile::tempdir().unwrap();
        let socket = home.path().join("socket");
        // Rewinding is switched off, because a rewind takes back samples that have already been
        // recorded.
        let sink = format!("module-null-sink sink_name={SINK} rate={RATE} norewinds=1");
        let listener = format!(
            "module-native-protocol-unix socket='{}' auth-anonymous=1 auth-cookie-enabled=0",
            socket.display()
        );
        let mut command = isolated("pulseaudio", &home);
        command
            .args(["-n", "--daemonize=no", "--use-pid-file=no"])
            .args(["--exit-idle-time=-1", "--disable-shm=yes"])
            .args(["--realtime=no", "--high-priority=no"])
            .args(["--load", &sink, "--load", &listener])
            .stderr(Stdio::null());
        let server = Process::spawn(&mut command);
        wait_until("the sound server", || UnixStream::connect(&socket).is_ok());
        SoundServer { server, home }
    }

    pub fn signal(&self, signal: Signal) {
        self.server.signal(signal);
    }

    /// The value for PULSE_SERVER.
    pub fn address(&self) -> String {
        format!("unix:{}", self.home.path().join("socket").display())
    }

    /// Starts recording what is played, and returns once the recording is running.
    pub fn record(&self) -> Recorder {
        let file = NamedTempFile::new().unwrap();
        let mut command = isolated("parec", &self.home);
        command
            .arg(format!("--server={}", self.address()))
            .arg(format!("--device={SINK}.monitor"))
            .arg(format!("--rate={RATE}"))
            .args(["--format=s16le", "--channels=1", "--latency-msec=20"])
            .stdout(File::create(file.path()).unwrap());
        let recorder = Recorder {
            _process: Process::spawn(&mut command),
            file,
        };
        wait_until("the recording to start", || recorder.bytes_so_far() > 0);
        recorder
    }
}

/// Prepares a command that can see neither the system's nor the user's settings, and no D-Bus.
fn isolated(program: &str, home: &TempDir) -> Command {
    let mut command = Command::new(program);
    command
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("HOME", home.path())
        .env("XDG_RUNTIME_DIR", home.path())
        .env("PULSE_CONFIG", "/dev/null")
        .env("PULSE_CLIENTCONFIG", "/dev/null")
        .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
    command
}

/// A recording that is being made.
pub struct Recorder {
    _process: Process,
    file: NamedTempFile,
}

impl Recorder {
    /// Waits for everything that has been played to arrive, and ends the recording. The sound
    /// server must still be running.
    pub fn finish(self) -> Recording {
        let enough = self.bytes_so_far() + BYTES_PER_SECOND / 10;
        wait_until("the end of the recording", || self.bytes_so_far() >= enough);
        let bytes = fs::read(self.file.path()).unwrap();
        let pairs = bytes.as_chunks().0.iter();
        let samples = pairs.map(|&pair| f64::from(i16::from_le_bytes(pair)) / f64::from(i16::MAX));
        Recording {
            samples: samples.collect(),
        }
    }

    fn bytes_so_far(&self) -> u64 {
        self.file.as_file().metadata().unwrap().len()
    }
}

/// A finished recording, in mono.
pub struct Recording {
    samples: Vec<f64>,
}

impl Recording {
    /// Returns for how many seconds a tone of this pitch had most of the sound's power. Pitches
    /// within about 25 Hz count as the same.
    pub fn seconds_of_tone(&self, hertz: f64) -> f64 {
        self.seconds_where(|window| power_at(window, hertz) > power(window) / 2.0)
    }

    pub fn seconds_of_sound(&self) -> f64 {
        self.seconds_where(|_| true)
    }

    /// Returns the total length of the windows that are not silent and that pass the test.
    fn seconds_where(&self, counts: impl Fn(&[f64]) -> bool) -> f64 {
        let windows = self.samples.as_chunks::<WINDOW>().0.iter();
        let counted = windows.filter(|&window| power(window).sqrt() > SILENCE && counts(window));
        (counted.count() * WINDOW) as f64 / f64::from(RATE)
    }
}

/// Returns the mean square of the samples.
fn power(window: &[f64]) -> f64 {
    let energy: f64 = window.iter().map(|sample| sample * sample).sum();
    energy / window.len() as f64
}

/// Returns the part of the samples' mean square that has this pitch, by Goertzel's algorithm.
fn power_at(window: &[f64], hertz: f64) -> f64 {
    let coefficient = 2.0 * (TAU * hertz / f64::from(RATE)).cos();
    let step = |(last, before), sample: &f64| (sample + coefficient * last - before, last);
    let (last, before): (f64, f64) = window.iter().fold((0.0, 0.0), step);
    let squared_magnitude = last * last + before * before - coefficient * last * before;
    2.0 * squared_magnitude / (window.len() as f64).powi(2)
}

/// Returns a 16-bit mono WAV file of a sine wave at half of full scale.
pub fn tone_wav(hertz: f64, seconds: f64) -> Vec<u8> {
    const PCM: u16 = 1;
    const CHANNELS: u16 = 1;
    const BYTES_PER_FRAME: u16 = 2;
    const BITS: u16 = 16;
    let sample = |index: u32| {
        let wave = (TAU * hertz * f64::from(index) / f64::from(RATE)).sin();
        (wave * f64::from(i16::MAX / 2)) as i16
    };
    let count = (seconds * f64::from(RATE)) as u32;
    let data: Vec<u8> = (0..count).map(sample).flat_map(i16::to_le_bytes).collect();
    let format = [
        &PCM.to_le_bytes()[..],
        &CHANNELS.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(BYTES_PER_SECOND as u32).to_le_bytes(),
        &BYTES_PER_FRAME.to_le_bytes(),
        &BITS.to_le_bytes(),
    ];
    let format = chunk(b"fmt ", &format.concat());
    let data = chunk(b"data", &data);
    chunk(b"RIFF", &[&b"WAVE"[..], &format, &data].concat())
}

fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}
