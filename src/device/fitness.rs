//! Whether this machine is fit to time a study, in plain words.

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::files::{FileError, OnPath};
use crate::store;

const CLOCK_SAMPLES: usize = 200;
const SYNC_SAMPLES: usize = 40;

/// About as long as a line of the log.
const SAMPLE_LINE: [u8; 150] = [b'x'; 150];

/// The result of testing a machine. It prints as a verdict with a line for each check.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitness {
    checks: [Check; 4],
    /// Whether input is timed before it reaches the window.
    has_system_stamps: bool,
}

/// What was measured for each check.
struct Samples {
    clock_steps: Vec<Duration>,
    frames: Vec<Duration>,
    delays: Vec<Duration>,
    syncs: Vec<Duration>,
}

impl Fitness {
    /// The window measures `frames` and `delays`, and the rest is measured here.
    pub fn measure(
        frames: Vec<Duration>,
        delays: Vec<Duration>,
        data: &Path,
        has_system_stamps: bool,
    ) -> Result<Fitness, FileError> {
        let samples = Samples {
            clock_steps: (0..CLOCK_SAMPLES).map(|_| clock_step()).collect(),
            frames,
            delays,
            syncs: sync_times(data)?,
        };
        Ok(Fitness::judge(samples, has_system_stamps))
    }

    fn judge(samples: Samples, has_system_stamps: bool) -> Fitness {
        let checks = [
            Check {
                name: "Clock resolution",
                times: Percentiles::of(samples.clock_steps),
                limit: Duration::from_micros(100),
                advice: "Latencies would be rounded. Use another computer.",
            },
            Check {
                name: "Frame time",
                times: Percentiles::of(samples.frames),
                limit: Duration::from_micros(16_700),
                advice: "Dragging would stutter. Lower the screen's resolution.",
            },
            Check {
                name: "Event-loop delay",
                times: Percentiles::of(samples.delays),
                limit: Duration::from_millis(5),
                advice: "Input could be timed late. Close other programs, and plug in the power.",
            },
            Check {
                name: "Disk sync time",
                times: Percentiles::of(samples.syncs),
                limit: Duration::from_millis(50),
                advice: "A power cut could cost the last moves. Store the data on a local disk.",
            },
        ];
        Fitness {
            checks,
            has_system_stamps,
        }
    }
}

impl fmt::Display for Fitness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_fit = self.checks.iter().all(Check::passes);
        let verdict = if is_fit { "fit" } else { "not fit" };
        writeln!(f, "This machine is {verdict} to time a study.\n")?;
        for check in &self.checks {
            writeln!(f, "- {check}")?;
        }
        let stamps = if self.has_system_stamps {
            "Mouse and keys are timed as they leave the X server, \
             so a slow frame does not delay them."
        } else {
            "Input is timed by the window, \
             so one that comes during a frame is late by up to the frame time."
        };
        write!(
            f,
            "\n{stamps} The delays of the mouse, the keyboard and the display themselves \
             are not measured."
        )
    }
}

/// One kind of delay, held against its limit.
#[derive(Clone, Debug, PartialEq)]
struct Check {
    name: &'static str,
    times: Percentiles,
    limit: Duration,
    /// What to say if it fails.
    advice: &'static str,
}

impl Check {
    fn passes(&self) -> bool {
        self.times.slow <= self.limit
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let as_ms = |time: Duration| time.as_secs_f64() * 1e3;
        let median = as_ms(self.times.median);
        let slow = as_ms(self.times.slow);
        let limit = as_ms(self.limit);
        let decimals = if slow < 0.01 { 6 } else { 2 };
        let verdict = if self.passes() { "Good." } else { self.advice };
        write!(
            f,
            "{}: median {median:.decimals$} ms, 95% within {slow:.decimals$} ms \
             (limit {limit:.1} ms). {verdict}",
            self.name
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Percentiles {
    median: Duration,
    /// The 95th percentile, which is what is judged.
    slow: Duration,
}

impl Percentiles {
    /// With no samples, they are too long for any limit.
    fn of(mut samples: Vec<Duration>) -> Percentiles {
        samples.sort();
        let percentile = |percent: usize| {
            let index = samples.len() * percent / 100;
            samples.get(index).copied().unwrap_or(Duration::MAX)
        };
        Percentiles {
            median: percentile(50),
            slow: percentile(95),
        }
    }
}

/// The shortest time that the clock can tell from none.
fn clock_step() -> Duration {
    let start = Instant::now();
    loop {
        let step = start.elapsed();
        if !step.is_zero() {
            return step;
        }
    }
}

/// How long each of some lines takes to reach the disk that holds `data`.
fn sync_times(data: &Path) -> Result<Vec<Duration>, FileError> {
    let mut file = store::scratch_file(data)?;
    let mut times = Vec::new();
    for _ in 0..SYNC_SAMPLES {
        let start = Instant::now();
        file.write_all(&SAMPLE_LINE).cannot("write to", data)?;
        file.sync_data().cannot("write to", data)?;
        times.push(start.elapsed());
    }
    Ok(times)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A hundred samples, of which so many are slow.
    fn times_with_slow(count: usize) -> Vec<Duration> {
        let mut times = vec![Duration::from_micros(50); 100];
        times[..count].fill(Duration::from_millis(80));
        times
    }

    #[test]
    fn one_slow_measure_makes_a_machine_unfit_and_one_slow_sample_does_not() {
        let judge = |slow_syncs| {
            let samples = Samples {
                clock_steps: times_with_slow(0),
                frames: times_with_slow(1),
                delays: times_with_slow(0),
                syncs: times_with_slow(slow_syncs),
            };
            Fitness::judge(samples, false).to_string()
        };
        assert!(judge(1).starts_with("This machine is fit"));
        assert!(judge(10).starts_with("This machine is not fit"));
        assert!(judge(10).contains("95% within 80.00 ms (limit 50.0 ms). A power cut"));
    }
}
