//! Turns what the host has seen of the pointer and of the screen into events.
//!
//! Observations wait here, and are logged just before the first event that is no earlier. So the
//! log stays in the order of time, and tracing never changes the time of a move.

use super::event::{Delivery, Event, Position, RegionChanges, Regions, Sample, Samples, Stretch};
use crate::base::time::Micros;

/// Something that a host has seen.
#[derive(Clone, Debug, PartialEq)]
pub enum Observation {
    Pointer(PointerState),
    /// The finger has been lifted, or the mouse has left the window.
    PointerGone,
    /// All the regions of a frame.
    Regions(Regions),
}

/// Where the pointer is, and whether its button or the finger is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerState {
    pub at: Position,
    pub is_pressed: bool,
}

/// What is to be logged in the session's present state.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tracing {
    /// No trial with `record_pointer` is running.
    #[default]
    Nothing,
    /// A pause or an interruption has taken the board away. Positions could then spell out what is
    /// typed on the screen's keys.
    RegionsOnly,
    Everything,
}

/// The observations that have not been logged, and the state that the earlier ones have left.
#[derive(Default)]
pub struct Tracer {
    waiting: Vec<(Micros, Observation)>,
    tracing: Tracing,
    pointer: Option<PointerState>,
    regions: Regions,
    logged_regions: Regions,
    /// No sample gets an earlier time than this.
    earliest_sample: Micros,
    /// The samples of the stretch that is being gathered.
    stretch: Vec<Sample>,
    events: Vec<(Micros, Event)>,
    /// How many more bytes of positions the log has room for.
    room: usize,
}

/// How many bytes of a log may be positions. A package keeps its log in the browser's storage, which
/// holds 5 MB. The other limits keep a log within what the server and `collect` accept.
pub const fn room_for_positions(delivery: Option<Delivery>) -> usize {
    match delivery {
        Some(Delivery::Jatos | Delivery::Page) => 2_000_000,
        Some(Delivery::Serve) => 15_000_000,
        Some(Delivery::Desktop) | None => 40_000_000,
    }
}

impl Tracer {
    pub fn new(delivery: Option<Delivery>) -> Tracer {
        Tracer {
            room: room_for_positions(delivery),
            ..Tracer::default()
        }
    }

    pub fn observe(&mut self, time: Micros, observation: Observation) {
        self.waiting.push((time, observation));
    }

    /// Counts a stretch that is in the log against the room for positions.
    pub fn count(&mut self, stretch: &Stretch) {
        self.room = self.room.saturating_sub(stretch.samples.bytes_in_log());
    }

    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// Returns the events for all that was observed up to `until`. The session has been in the state
    /// `tracing` from the time `since`, which is that of its latest event.
    pub fn take_events(
        &mut self,
        tracing: Tracing,
        since: Micros,
        until: Micros,
    ) -> Vec<(Micros, Event)> {
        if std::mem::replace(&mut self.tracing, tracing) != tracing {
            self.earliest_sample = self.earliest_sample.max(since);
            self.log_regions(since);
            self.log_pointer(since);
        }
        let due = self.waiting.extract_if(.., |(time, _)| *time <= until);
        let mut due = Vec::from_iter(due);
        due.sort_by_key(|&(time, _)| time);
        for (time, observation) in due {
            self.follow(time, observation);
        }
        self.end_stretch();
        std::mem::take(&mut self.events)
    }

    fn follow(&mut self, time: Micros, observation: Observation) {
        match observation {
            Observation::Pointer(state) if self.pointer == Some(state) => {}
            Observation::Pointer(state) => {
                let is_same_press = |own: PointerState| own.is_pressed == state.is_pressed;
                if !self.pointer.is_some_and(is_same_press) || self.stretch.len() == Samples::MAX {
                    self.end_stretch();
                }
                self.pointer = Some(state);
                self.log_pointer(time);
            }
            Observation::PointerGone => {
                self.end_stretch();
                self.pointer = None;
            }
            Observation::Regions(regions) => {
                self.regions = regions;
                self.log_regions(time);
            }
        }
    }

    fn log_pointer(&mut self, time: Micros) {
        if let Some(PointerState { at, .. }) = self.pointer
            && self.tracing == Tracing::Everything
        {
            let time = time.max(self.earliest_sample);
            self.earliest_sample = time;
            self.stretch.push(Sample { time, at });
        }
    }

    fn end_stretch(&mut self) {
        if let (Some(last), Some(pointer)) = (self.stretch.last(), self.pointer) {
            let stretch = Stretch {
                pressed: pointer.is_pressed,
                samples: Samples::of(&self.stretch),
            };
            self.events.push((last.time, Event::Pointer(stretch)));
        }
        self.stretch.clear();
    }

    fn log_regions(&mut self, time: Micros) {
        // A trial's end is also the end of its regions.
        if self.tracing == Tracing::Nothing {
            return self.logged_regions.clear();
        }
        let before = std::mem::replace(&mut self.logged_regions, self.regions.clone());
        let regions = before.keys().chain(self.regions.keys());
        let changed = regions.filter(|region| before.get(region) != self.regions.get(region));
        let changes: RegionChanges = changed
            .map(|&region| (region, self.regions.get(&region).copied()))
            .collect();
        if !changes.is_empty() {
            self.end_stretch();
            self.events.push((time, Event::Regions(changes)));
        }
    }
}
