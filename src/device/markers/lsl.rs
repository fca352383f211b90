//! A Lab Streaming Layer stream of codes, each with the time of its event and not of its sending.

use std::time::{Duration, Instant};

use labstream::{Format, Outlet, StreamInfo};

use super::{Output, OutputError, TimedCode};

/// How often the two clocks are read together. The quickest reading is kept.
const CLOCK_READINGS: usize = 5;

/// The protocol has no way to ask whether the last samples have left, so they are given this long.
const TIME_TO_DRAIN: Duration = Duration::from_millis(300);

/// A stream of markers that recorders on the network can find.
pub struct Stream {
    outlet: Outlet,
    anchor: Anchor,
}

/// One moment on both clocks.
struct Anchor {
    instant: Instant,
    lsl_seconds: f64,
    /// How far apart the two may have been read.
    uncertainty: Duration,
}

impl Anchor {
    fn read() -> Anchor {
        let instant = Instant::now();
        let lsl_seconds = labstream::clock();
        let uncertainty = instant.elapsed();
        Anchor {
            instant,
            lsl_seconds,
            uncertainty,
        }
    }
}

impl Stream {
    pub(super) fn open(name: &str) -> Result<Stream, OutputError> {
        let info = StreamInfo::builder(name, "Markers", Format::Int32)
            .irregular()
            .channel_count(1)
            // A recorder finds the stream again by its source after a resume.
            .source_id(&format!("hanoi-lab-{name}"))
            .build()?;
        let outlet = Outlet::new(info)?;
        let anchor = (0..CLOCK_READINGS)
            .map(|_| Anchor::read())
            .min_by_key(|anchor| anchor.uncertainty)
            .expect("the clocks are read at least once");
        Ok(Stream { outlet, anchor })
    }
}

impl Output for Stream {
    fn send(&mut self, TimedCode { code, happened }: TimedCode) -> Result<(), OutputError> {
        let since_anchor = happened.saturating_duration_since(self.anchor.instant);
        let lsl_seconds = self.anchor.lsl_seconds + since_anchor.as_secs_f64();
        self.outlet.push_at(&[i32::from(code)], lsl_seconds)?;
        Ok(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.outlet.has_consumers() {
            std::thread::sleep(TIME_TO_DRAIN);
        }
    }
}
