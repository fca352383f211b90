//! Judges whether this computer's timing is good enough for a study, and says so in plain words.

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::data;
use crate::engine::session::event::Computer;
use crate::files::{FileError, OnPath, sync};

const CLOCK_SAMPLES: usize = 200;
const SYNC_SAMPLES: usize = 40;

/// The bytes that the disk test writes each time. They are about as long as a line of the log.
const SAMPLE_LINE: [u8; 150] = [b'x'; 150];

/// The fewest injected key presses from which the error of input times is judged.
const FEWEST_PRESSES: usize = 30;

/// The result of testing a machine. It prints as a verdict with a line for each check.
#[derive(Clone, Debug, PartialEq)]
pub struct Fitness {
    checks: Vec<Check>,
    /// Further information for the researcher, one sentence each.
    notes: Vec<String>,
}

/// What the timing test has measured in the window.
pub struct Observed {
    pub frames: Vec<Duration>,
    pub delays: Vec<Duration>,
    /// The error in the time of each injected key press. It is `None` on a system where keys cannot
    /// be injected.
    pub input_errors: Option<Vec<Duration>>,
    /// True if a separate thread times input before it reaches the window.
    pub has_system_stamps: bool,
    pub is_display_kept_on: bool,
    pub computer: Computer,
}

impl Fitness {
    /// Measures the clock and the disk, and judges them together with what the window has measured.
    pub fn measure(observed: Observed, data: &Path) -> Result<Fitness, FileError> {
        let clock_steps = (0..CLOCK_SAMPLES).map(|_| clock_step()).collect();
        Ok(Fitness::judge(observed, clock_steps, sync_times(data)?))
    }

    fn judge(observed: Observed, clock_steps: Vec<Duration>, syncs: Vec<Duration>) -> Fitness {
        let notes = notes(&observed);
        let mut checks = vec![
            Check {
                name: "Clock resolution",
                times: Percentiles::of(clock_steps),
                limit: Duration::from_micros(100),
                advice: "Latencies would be rounded. Use another computer.",
            },
            Check {
                name: "Frame time",
                times: Percentiles::of(observed.frames),
                limit: Duration::from_micros(16_700),
                advice: "Dragging would stutter. Lower the screen's resolution.",
            },
            Check {
                name: "Event-loop delay",
                times: Percentiles::of(observed.delays),
                limit: Duration::from_millis(5),
                advice: "Input could be timed late. Close other programs, and plug in the power.",
            },
            Check {
                name: "Disk sync time",
                times: Percentiles::of(syncs),
                limit: Duration::from_millis(50),
                advice: "A power cut could cost the last moves. Store the data on a local disk.",
            },
        ];
        if let Some(errors) = observed.input_errors
            && errors.len() >= FEWEST_PRESSES
        {
            checks.push(Check {
                name: "Error of an injected key's time",
                times: Percentiles::of(errors),
                limit: Duration::from_millis(5),
                advice: "Input is timed late. Close other programs, and plug in the power.",
            });
        }
        Fitness { checks, notes }
    }
}

fn notes(observed: &Observed) -> Vec<String> {
    let stamps = if observed.has_system_stamps {
        "Mouse and keys are timed by a thread of their own, so drawing does not delay their times."
    } else {
        "Input is timed by the window, so a press that comes while a frame is being drawn is \
         timed up to one frame late."
    };
    let injection = match &observed.input_errors {
        None => Some(
            "This system lets no program press keys, so the error in the timing of keys was not measured.",
        ),
        Some(errors) if errors.len() < FEWEST_PRESSES => Some(
            "The keys that the test pressed did not reach its window, so the error in the timing \
             of keys was not measured. Keep the window in front.",
        ),
        Some(_) => None,
    };
    let blanking = "This desktop does not let a session keep the display on. Turn its screen \
                    saver off.";
    let mut notes = vec![describe(&observed.computer), stamps.to_owned()];
    notes.extend(injection.map(str::to_owned));
    notes.extend((!observed.is_display_kept_on).then(|| blanking.to_owned()));
    notes.push("The delays of the mouse, the keyboard and the display are not measured.".into());
    notes
}

fn describe(computer: &Computer) -> String {
    let system = computer.system.as_deref().unwrap_or("an unknown system");
    let mut facts = vec![system.to_owned()];
    facts.extend(
        computer
            .display_server
            .map(|server| format!("display server {server}")),
    );
    let monitor = computer.monitor;
    facts.extend(monitor.refresh_hz.map(|rate| format!("{rate} Hz")));
    let size = monitor.monitor_width_mm.zip(monitor.monitor_height_mm);
    facts.extend(size.map(|(width, height)| format!("{width} × {height} mm")));
    format!("Tested on {}.", facts.join(", "))
}

impl fmt::Display for Fitness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_fit = self.checks.iter().all(Check::passes);
        let verdict = if is_fit { "fit" } else { "not fit" };
        writeln!(f, "This machine is {verdict} to time a study.\n")?;
        for check in &self.checks {
            writeln!(f, "- {check}")?;
        }
        write!(f, "\n{}", self.notes.join(" "))
    }
}

/// One kind of delay, and the limit that it must stay within.
#[derive(Clone, Debug, PartialEq)]
struct Check {
    name: &'static str,
    times: Percentiles,
    limit: Duration,
    /// What to tell the researcher if the delay is over the limit.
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
    /// Computes the percentiles. With no samples, both are longer than any limit.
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

/// Measures the clock's resolution: the shortest time that it can tell from zero.
fn clock_step() -> Duration {
    let start = Instant::now();
    loop {
        let step = start.elapsed();
        if !step.is_zero() {
            return step;
        }
    }
}

/// Writes several lines to the disk that holds `data`, and returns how long each took to be stored.
fn sync_times(data: &Path) -> Result<Vec<Duration>, FileError> {
    let mut file = data::scratch_file(data)?;
    let mut times = Vec::new();
    for _ in 0..SYNC_SAMPLES {
        let start = Instant::now();
        file.write_all(&SAMPLE_LINE).cannot("write to", data)?;
        sync(&file).cannot("write to", data)?;
        times.push(start.elapsed());
    }
    Ok(times)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes a hundred samples, of which `count` are slow.
    fn times_with_slow(count: usize) -> Vec<Duration> {
        let mut times = vec![Duration::from_micros(50); 100];
        times[..count].fill(Duration::from_millis(80));
        times
    }

    fn verdict(slow_syncs: usize, input_errors: Option<Vec<Duration>>) -> String {
        let observed = Observed {
            frames: times_with_slow(1),
            delays: times_with_slow(0),
            input_errors,
            has_system_stamps: false,
            is_display_kept_on: true,
            computer: Computer::default(),
        };
        Fitness::judge(observed, times_with_slow(0), times_with_slow(slow_syncs)).to_string()
    }

    #[test]
    fn one_slow_measure_makes_a_machine_unfit_and_one_slow_sample_does_not() {
        assert!(verdict(1, None).starts_with("This machine is fit"));
        let unfit = verdict(10, None);
        assert!(unfit.starts_with("This machine is not fit"));
        assert!(unfit.contains("95% within 80.00 ms (limit 50.0 ms). A power cut"));
    }

    #[test]
    fn injected_keys_are_judged_if_they_came_and_else_it_is_said_why_not() {
        assert!(verdict(0, Some(times_with_slow(0))).contains("key's time: median 0.05 ms"));
        assert!(verdict(0, Some(times_with_slow(10))).starts_with("This machine is not fit"));
        assert!(verdict(0, Some(vec![])).contains("did not reach its window"));
        assert!(verdict(0, None).contains("lets no program press keys"));
    }
}
