//! What is measured of a trial with `record_pointer`: the pointer's positions, each drag's path, and
//! the regions of the screen.

mod board_frame;
mod path;
pub(super) mod pointer;
pub(super) mod regions;

use std::collections::BTreeMap;

pub use board_frame::BoardFrame;
pub use path::PathScore;
pub use pointer::TracedStretch;
pub use regions::RegionScore;

use crate::base::time::Micros;
use crate::engine::session::event::{
    Attempt, Bounds, Event, Method, Reason, Region, RegionChanges, Sample,
};
use crate::engine::tower::Peg;

/// The trace of one trial. Its times count from the trial's onset.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub stretches: Vec<TracedStretch>,
    /// The regions that have gone or moved, in the order in which they did.
    pub regions: Vec<RegionScore>,
    /// The regions that are on the screen, each with the time since which it has been there.
    showing: BTreeMap<Region, (Micros, Bounds)>,
    sample_count: usize,
    /// How many stretches there were at the latest pick-up, until its attempt has ended.
    stretches_at_pickup: Option<usize>,
}

impl Trace {
    /// Takes in a trial's next event, which comes after so many attempts have ended.
    pub(super) fn follow(&mut self, event: &Event, onset: Micros, time: Micros, attempts: usize) {
        match event {
            Event::Pointer(stretch) => {
                self.sample_count += stretch.samples.count();
                self.stretches.push(TracedStretch {
                    stretch: stretch.clone(),
                    attempt: attempts + 1,
                    onset,
                });
            }
            Event::Regions(changes) => self.change_regions(changes, time - onset),
            Event::TrialEnd { .. } => {
                let all_gone = self.showing.keys().map(|&region| (region, None)).collect();
                self.change_regions(&all_gone, time - onset);
            }
            Event::Pickup(_) => self.stretches_at_pickup = Some(self.stretches.len()),
            Event::Attempt(_) => self.stretches_at_pickup = None,
            _ => {}
        }
    }

    pub fn sample_count(&self) -> usize {
        self.sample_count
    }

    /// Measures the attempt that is ending, if it is a drag whose press and release were both traced.
    pub(super) fn path_of(&self, attempt: Attempt) -> Option<PathScore> {
        let is_drag = matches!(attempt.method?, Method::Drag | Method::Touch);
        if !is_drag || attempt.reason == Some(Reason::Interrupted) {
            return None;
        }
        let (before, since) = self.stretches.split_at(self.stretches_at_pickup?);
        let press = before.last().filter(|own| own.stretch.pressed)?;
        let held = since.iter().take_while(|own| own.stretch.pressed).count();
        let (held, released) = since.split_at(held);
        // A second press shows that the piece was moved by two taps.
        if released.iter().any(|own| own.stretch.pressed) {
            return None;
        }
        // A coarse clock gives the first movements the same time as the press.
        let pressed_at = press.samples().last()?.time;
        let mut samples = Vec::from_iter(press.samples().filter(|own| own.time == pressed_at));
        samples.extend(held.iter().flat_map(TracedStretch::samples));
        samples.push(released.first()?.samples().next()?);
        Some(PathScore::of(&samples))
    }

    /// The samples from `from` to `to`, after the last one before them, with whether each is pressed.
    pub fn samples_during(&self, from: Micros, to: Micros) -> Vec<(Sample, bool)> {
        let first = self.stretches.partition_point(|own| own.start() <= from);
        let stretches = self.stretches[first.saturating_sub(1)..].iter();
        let samples = stretches.flat_map(|own| own.samples().map(|one| (one, own.stretch.pressed)));
        let mut samples = Vec::from_iter(samples.take_while(|(sample, _)| sample.time <= to));
        let earlier = samples.partition_point(|(sample, _)| sample.time <= from);
        samples.split_off(earlier.saturating_sub(1))
    }

    /// Where the board of an ended trial was at this time, or else where it had last been.
    pub fn board_at(&self, time: Micros) -> Option<BoardFrame> {
        let bounds_of = |peg| {
            let mut rows = self.regions.iter();
            let row = rows.rfind(|row| row.region == Region::of_peg(peg) && row.from <= time)?;
            Some(row.bounds.map(f32::from))
        };
        BoardFrame::of(bounds_of(Peg::A)?, bounds_of(Peg::B)?)
    }

    fn change_regions(&mut self, changes: &RegionChanges, time: Micros) {
        for (&region, &now) in changes {
            if let Some((from, bounds)) = self.showing.remove(&region)
                && from < time
            {
                self.regions.push(RegionScore {
                    region,
                    from,
                    to: time,
                    bounds,
                });
            }
            self.showing.extend(now.map(|now| (region, (time, now))));
        }
    }
}
