//! Whether this machine is fit to time a study, in plain words.

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::error::{OnPath, Result};
use crate::store;

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    name: &'static str,
    typical: Duration,
    /// The 95th percentile, which is what is judged.
    slow: Duration,
    limit: Duration,
    advice: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fitness {
    checks: [Check; 4],
    has_system_stamps: bool,
}

impl Check {
    fn new(
        name: &'static str,
        mut samples: Vec<Duration>,
        limit_ms: f64,
        advice: &'static str,
    ) -> Check {
        samples.sort();
        let percentile = |percent: usize| {
            samples
                .get(samples.len() * percent / 100)
                .copied()
                .unwrap_or(Duration::MAX)
        };
        Check {
            name,
            typical: percentile(50),
            slow: percentile(95),
            limit: Duration::from_secs_f64(limit_ms / 1e3),
            advice,
        }
    }

    fn passes(&self) -> bool {
        self.slow <= self.limit
    }
}

impl Fitness {
    /// The window measures `frames` and `delays`, and the rest is measured here.
    pub fn measure(
        frames: Vec<Duration>,
        delays: Vec<Duration>,
        data: &Path,
        has_system_stamps: bool,
    ) -> Result<Fitness> {
        Ok(Fitness::judge(
            [clock_steps(), frames, delays, syncs(data)?],
            has_system_stamps,
        ))
    }

    fn judge(
        [steps, frames, delays, syncs]: [Vec<Duration>; 4],
        has_system_stamps: bool,
    ) -> Fitness {
        let checks = [
            Check::new(
                "Clock resolution",
                steps,
                0.1,
                "Latencies would be rounded. Use another computer.",
            ),
            Check::new(
                "Frame time",
                frames,
                16.7,
                "Dragging would stutter. Lower the screen's resolution.",
            ),
            Check::new(
                "Event-loop delay",
                delays,
                5.0,
                "Input could be timed late. Close other programs, and plug in the power.",
            ),
            Check::new(
                "Disk sync time",
                syncs,
                50.0,
                "A power cut could cost the last moves. Store the data on a local disk.",
            ),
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
        writeln!(
            f,
            "This machine is {} to time a study.\n",
            if is_fit { "fit" } else { "not fit" }
        )?;
        for check in &self.checks {
            let [typical, slow, limit] =
                [check.typical, check.slow, check.limit].map(|time| time.as_secs_f64() * 1e3);
            let digits = if slow < 0.01 { 6 } else { 2 };
            let verdict = if check.passes() {
                "Good."
            } else {
                check.advice
            };
            let figures = format!(
                "median {typical:.digits$} ms, 95% within {slow:.digits$} ms (limit {limit:.1} ms)"
            );
            writeln!(f, "- {}: {figures}. {verdict}", check.name)?;
        }
        let stamps = if self.has_system_stamps {
            "Mouse and keys are timed as they leave the X server, so a slow frame does not delay them."
        } else {
            "Input is timed by the window, so one that comes during a frame is late by up to the frame time."
        };
        write!(
            f,
            "\n{stamps} The delays of the mouse, the keyboard and the display themselves are not measured."
        )
    }
}

fn clock_steps() -> Vec<Duration> {
    let step = |_| {
        let start = Instant::now();
        std::iter::repeat_with(|| start.elapsed()).find(|step| !step.is_zero())
    };
    (0..200).filter_map(step).collect()
}

fn syncs(data: &Path) -> Result<Vec<Duration>> {
    let mut file = store::scratch_file(data)?;
    let sync = |_| {
        let start = Instant::now();
        file.write_all(&[b'x'; 150])
            .and_then(|()| file.sync_data())
            .map(|()| start.elapsed())
    };
    (0..40)
        .map(sync)
        .collect::<Result<_, _>>()
        .cannot("write to", data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_measure_makes_a_machine_unfit_and_one_slow_sample_does_not() {
        let samples = |slow: usize| {
            (0..100)
                .map(|n| Duration::from_micros(if n < slow { 80_000 } else { 50 }))
                .collect()
        };
        let judge = |slow_syncs| {
            Fitness::judge(
                [samples(0), samples(1), samples(0), samples(slow_syncs)],
                false,
            )
            .to_string()
        };
        assert!(judge(1).starts_with("This machine is fit"));
        assert!(judge(10).starts_with("This machine is not fit"));
        assert!(judge(10).contains("95% within 80.00 ms (limit 50.0 ms). A power cut"));
    }
}
