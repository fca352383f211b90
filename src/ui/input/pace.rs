//! How well the window keeps up.

use std::time::{Duration, Instant};

use crate::session::event::FrameStats;
use crate::time::Micros;

const STALL: Duration = Duration::from_millis(50);
/// Timing a frame costs another straight after it, so only some are timed.
const SAMPLE_EVERY: u64 = 32;

#[derive(Default)]
pub struct Pace {
    frames: u64,
    timed_since: Option<Instant>,
    /// In order of length.
    samples: Vec<Micros>,
    stalls: u64,
    longest_stall: Option<Micros>,
    stalled_until: Option<Instant>,
}

impl Pace {
    pub fn frame(&mut self, now: Instant) {
        if let Some(length) = self
            .timed_since
            .take()
            .map(|since| Micros::from(now - since))
        {
            self.samples.insert(
                self.samples.partition_point(|&shorter| shorter < length),
                length,
            );
        }
        self.frames += 1;
        self.timed_since = (self.frames % SAMPLE_EVERY == 4).then_some(now);
    }

    /// The next frame should follow at once, to time this one.
    pub fn is_timing(&self) -> bool {
        self.timed_since.is_some()
    }

    /// Something that was `due` got its turn `now`. All that waited through one stall count as one.
    pub fn served(&mut self, due: Instant, now: Instant) {
        if now.saturating_duration_since(due) > STALL {
            self.stalls += u64::from(self.stalled_until.is_none_or(|until| due > until));
            self.longest_stall = self.longest_stall.max(Some((now - due).into()));
            self.stalled_until = Some(now);
        }
    }

    pub fn timing(&self) -> FrameStats {
        FrameStats {
            frames: self.frames,
            frame_median_ms: self.samples.get(self.samples.len() / 2).copied(),
            frame_max_ms: self.samples.last().copied(),
            stalls: self.stalls,
            longest_stall_ms: self.longest_stall,
        }
    }
}
