//! Gathers the pointer's positions and each frame's regions in a host, until the player takes them.
//! They come too often to be passed on one by one.

use std::time::Duration;

use super::geometry::Rectangle;
use super::input::{Pointer, PointerEvent};
use super::time::HostTime;
use crate::engine::session::event::{Bounds, Position, Region, Regions};
use crate::engine::session::{Observation, PointerState};

/// The system's time for a movement may be later than the window's by this much, because some
/// systems count in milliseconds.
const TOLERANCE: Duration = Duration::from_micros(1200);

/// What a host has seen since the player last asked.
#[derive(Default)]
pub struct Trail {
    /// Whether every position is kept. Otherwise only the latest is, for a trial to begin with.
    pub is_wanted: bool,
    pointer: Vec<Sighting>,
    frames: Vec<(HostTime, Observation)>,
    latest_regions: Regions,
    /// The time of the latest event that came with its own time.
    latest_exact: HostTime,
}

/// When an event of the pointer happened, as far as the host knows.
#[derive(Clone, Copy)]
pub struct When {
    pub time: HostTime,
    /// This is set if `time` is only when the event arrived. It cannot have happened before this.
    pub earliest: Option<HostTime>,
}

struct Sighting {
    when: When,
    observation: Observation,
}

impl When {
    pub fn exactly(time: HostTime) -> When {
        When {
            time,
            earliest: None,
        }
    }
}

impl Trail {
    /// Notes the pointer's state after it has read an event. `scale` is how many of the monitor's
    /// pixels there are to one of the window's.
    pub fn follow(&mut self, pointer: &Pointer, event: PointerEvent, mut when: When, scale: f32) {
        if event == PointerEvent::OtherMouseEvent {
            return;
        }
        if !self.is_wanted {
            self.pointer.clear();
        }
        // A movement that follows a press must not be given a time from before it.
        match &mut when.earliest {
            Some(earliest) => {
                *earliest = (*earliest).max(self.latest_exact + Duration::from_micros(1));
            }
            None => self.latest_exact = when.time,
        }
        let mut note = |observation| self.pointer.push(Sighting { when, observation });
        if let Some(at) = pointer.at {
            note(Observation::Pointer(PointerState {
                at: Position::near(at.x * scale, at.y * scale),
                is_pressed: pointer.is_down(),
            }));
        }
        let is_lifted = matches!(
            event,
            PointerEvent::FingerLifted(..) | PointerEvent::FingerLost(_)
        );
        if is_lifted || pointer.at.is_none() {
            note(Observation::PointerGone);
        }
    }

    /// Notes that the window has moved or changed its size. No event says where in the window that has
    /// left a resting pointer, so its place is unknown until it moves.
    pub fn lose_pointer(&mut self, time: HostTime) {
        if !self.is_wanted {
            self.pointer.clear();
        }
        self.pointer.push(Sighting {
            when: When::exactly(time),
            observation: Observation::PointerGone,
        });
    }

    /// Notes the regions of a frame, which are in the window's pixels. Parts with one name are joined.
    pub fn note_frame(&mut self, time: HostTime, parts: &[(Region, Rectangle)], scale: f32) {
        let mut regions = Regions::new();
        for &(region, part) in parts {
            let of_region = parts.iter().filter(|&&(own, _)| own == region);
            let whole = of_region.fold(part, |whole, &(_, other)| whole.joined_with(other));
            if whole.width > 0.0 && whole.height > 0.0 {
                regions.insert(region, in_pixels(whole, scale));
            }
        }
        if regions != self.latest_regions {
            self.latest_regions.clone_from(&regions);
            self.frames.push((time, Observation::Regions(regions)));
        }
    }

    /// Hands everything over. `movements` are the times at which the system saw the pointer move,
    /// oldest first. Those that are used or out of date are taken away.
    pub fn take(&mut self, movements: &mut Vec<HostTime>) -> Vec<(HostTime, Observation)> {
        self.retime(movements);
        let sightings = self.pointer.drain(..);
        let sightings = sightings.map(|own| (own.when.time, own.observation));
        sightings.chain(self.frames.drain(..)).collect()
    }

    /// The window gets no events while it draws, and then several at once. So each is given the time
    /// of a movement, going backwards: the latest that is left and could be its own. A movement that
    /// only one side has seen then costs one interval of the mouse, and is soon forgotten.
    fn retime(&mut self, movements: &mut Vec<HostTime>) {
        let Some(mut next_time) = self.pointer.last().map(|last| last.when.time) else {
            return;
        };
        let mut left = movements.len();
        let mut newest_used = None;
        for When { time, earliest } in self.pointer.iter_mut().rev().map(|own| &mut own.when) {
            if let Some(earliest) = *earliest {
                left = movements[..left].partition_point(|&moved| moved <= *time + TOLERANCE);
                if let Some(&moved) = movements[..left].last().filter(|&&moved| moved >= earliest) {
                    newest_used.get_or_insert(left);
                    *time = moved.min(*time);
                    left -= 1;
                }
            }
            *time = next_time.min(*time);
            next_time = *time;
        }
        movements.drain(..newest_used.unwrap_or(0));
    }
}

fn in_pixels(part: Rectangle, scale: f32) -> Bounds {
    let top_left = Position::near(part.x * scale, part.y * scale);
    let end = Position::near(
        (part.x + part.width) * scale,
        (part.y + part.height) * scale,
    );
    let Position { x, y } = top_left;
    [x, y, end.x.saturating_sub(x), end.y.saturating_sub(y)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::geometry::{Point, Size};

    /// The times that movements get which reached the window at `arrivals`, and the system's times
    /// that are left over. All are in tenths of a millisecond.
    fn retimed(arrivals: &[u64], earliest: u64, movements: &[u64]) -> (Vec<u64>, usize) {
        let at = |tenths: u64| HostTime(Duration::from_micros(100 * tenths));
        let mut trail = Trail {
            is_wanted: true,
            ..Trail::default()
        };
        let mut pointer = Pointer::default();
        for &arrival in arrivals {
            let event = PointerEvent::MouseMoved(Point::default());
            pointer.read(event, Size::default(), at(arrival), false);
            let when = When {
                time: at(arrival),
                earliest: Some(at(earliest)),
            };
            trail.follow(&pointer, event, when, 1.0);
        }
        let mut movements = movements.iter().copied().map(at).collect();
        let times = trail.take(&mut movements).into_iter();
        let times = times.map(|(time, _)| time.0.as_micros() as u64 / 100);
        (times.collect(), movements.len())
    }

    #[test]
    fn movements_that_arrive_together_after_a_frame_get_their_own_times() {
        let retimed = retimed(&[81, 330, 330, 330, 401], 0, &[80, 160, 240, 320, 400, 480]);
        assert_eq!(retimed, (vec![80, 160, 240, 320, 400], 1));
    }

    #[test]
    fn a_movement_without_a_time_of_its_own_never_takes_an_old_one() {
        assert_eq!(retimed(&[5000, 5081], 4000, &[70, 5080]).0, [5000, 5080]);
        assert_eq!(retimed(&[5000, 5081], 4000, &[]).0, [5000, 5081]);
    }

    #[test]
    fn a_movement_after_a_press_stays_after_it() {
        let at = |ms| HostTime(Duration::from_millis(ms));
        let mut trail = Trail {
            is_wanted: true,
            ..Trail::default()
        };
        let mut pointer = Pointer::default();
        pointer.at = Some(Point::default());
        trail.follow(
            &pointer,
            PointerEvent::MousePressed,
            When::exactly(at(10)),
            1.0,
        );
        let when = When {
            time: at(12),
            earliest: Some(at(0)),
        };
        trail.follow(
            &pointer,
            PointerEvent::MouseMoved(Point::default()),
            when,
            1.0,
        );
        let times = trail
            .take(&mut vec![at(9)])
            .into_iter()
            .map(|(time, _)| time);
        assert_eq!(Vec::from_iter(times), [at(10), at(12)]);
    }

    #[test]
    fn a_movement_that_the_window_never_got_shifts_no_other() {
        assert_eq!(retimed(&[81, 241], 0, &[80, 160, 240]).0, [80, 240]);
    }
}
