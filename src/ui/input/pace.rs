//! How well the window keeps up.

use std::time::{Duration, Instant};

use crate::session::event::FrameStats;
use crate::time::Micros;

/// A longer wait than this is a stall.
const STALL: Duration = Duration::from_millis(50);
/// Timing a frame costs another straight after it, so only some are timed.
const SAMPLE_EVERY: u64 = 32;
/// The first frames fill caches, so the first that is timed is this one.
const FIRST_SAMPLE: u64 = 4;

/// Counts frames and stalls, and times some of the frames.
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
        if let Some(since) = self.timed_since {
            let length = Micros::from(now - since);
            let place = self.samples.partition_point(|&shorter| shorter < length);
            self.samples.insert(place, length);
        }
        self.frames += 1;
        let is_sampled = self.frames % SAMPLE_EVERY == FIRST_SAMPLE;
        self.timed_since = is_sampled.then_some(now);
    }

    /// The next frame should follow at once, to time this one.
    pub fn is_timing(&self) -> bool {
        self.timed_since.is_some()
    }

    /// Something that was `due` got its turn `now`. All that waited through one stall count once.
    pub fn served(&mut self, due: Instant, now: Instant) {
        let wait = now.saturating_duration_since(due);
        if wait <= STALL {
            return;
        }
        let is_new_stall = self.stalled_until.is_none_or(|until| due > until);
        if is_new_stall {
            self.stalls += 1;
        }
        self.longest_stall = self.longest_stall.max(Some(wait.into()));
        self.stalled_until = Some(now);
    }

    pub fn stats(&self) -> FrameStats {
        FrameStats {
            frames: self.frames,
            frame_median_ms: self.samples.get(self.samples.len() / 2).copied(),
            frame_max_ms: self.samples.last().copied(),
            stalls: self.stalls,
            longest_stall_ms: self.longest_stall,
        }
    }
}
