//! Where each piece is drawn while it glides to the place that the rules have already given it.
//! Gliding affects only the drawing, so it cannot delay input.

use std::time::Duration;

use super::{BoardLayout, Scene};
use crate::player::geometry::{Point, Size};
use crate::player::time::HostTime;

const TIME_OVER_THE_PEGS: Duration = Duration::from_millis(220);
const TIME_STRAIGHT: Duration = Duration::from_millis(80);

/// The positions of a board's pieces in one frame, and where each is going.
pub struct Motion {
    trial: u32,
    layout: BoardLayout,
    now: HostTime,
    /// One glide for each piece, smallest first.
    glides: Vec<Glide>,
    dragged: Option<u8>,
}

/// One piece's way across the screen.
#[derive(Clone, Copy, Debug)]
struct Glide {
    /// The corners of a path that goes up, across and down. The last is where the piece belongs.
    route: [Point; 4],
    began: HostTime,
    length: Duration,
}

impl Motion {
    /// Where a piece belongs: on its peg, on its peg's tip if it is lifted, or at the pointer if it
    /// is dragged. A dragged piece stays within the window.
    pub fn target(
        scene: &Scene,
        layout: BoardLayout,
        piece: u8,
        pointer: Point,
        window: Size,
    ) -> Point {
        if scene.dragged_piece() == Some(piece) {
            let Point { x, y } = pointer;
            return Point::new(x.clamp(0.0, window.width), y.clamp(0.0, window.height));
        }
        match scene.held {
            Some(peg) if scene.held_piece() == Some(piece) => layout.lifted(peg),
            _ => layout.resting(scene.state, piece),
        }
    }

    /// The motion in the frame at `now`, given that of the frame before. `target_of` says where
    /// each piece belongs.
    pub fn after(
        earlier: Option<Motion>,
        scene: &Scene,
        layout: BoardLayout,
        now: HostTime,
        target_of: impl Fn(u8) -> Point,
    ) -> Motion {
        let trial = scene.trial;
        let dragged = scene.dragged_piece();
        let earlier = earlier.filter(|motion| motion.trial == trial && motion.layout == layout);
        let next_glide = |piece: u8| {
            let target = target_of(piece);
            if dragged != Some(piece)
                && let Some(earlier) = &earlier
                && let Some(glide) = earlier.glide(piece)
            {
                // A dropped piece goes straight to its place. Any other goes over the pegs' tips.
                let was_dropped = earlier.dragged == Some(piece);
                let over = (!was_dropped).then(|| layout.clearance());
                return glide.towards(target, over, now);
            }
            Glide::still(target, now)
        };
        Motion {
            trial,
            layout,
            now,
            glides: (1..=scene.state.pieces()).map(next_glide).collect(),
            dragged,
        }
    }

    pub fn position(&self, piece: u8) -> Option<Point> {
        Some(self.glide(piece)?.at(self.now))
    }

    /// Where a piece is, unless it is still on its way.
    pub fn place_at_rest(&self, piece: u8) -> Option<Point> {
        let glide = self.glide(piece)?;
        (!glide.is_moving(self.now)).then(|| glide.destination())
    }

    /// Whether a piece is still on its way, so that another frame is needed.
    pub fn is_moving(&self) -> bool {
        self.glides.iter().any(|glide| glide.is_moving(self.now))
    }

    fn glide(&self, piece: u8) -> Option<&Glide> {
        self.glides.get(usize::from(piece) - 1)
    }
}

impl Glide {
    fn still(at: Point, now: HostTime) -> Glide {
        Glide {
            route: [at; 4],
            began: now,
            length: Duration::ZERO,
        }
    }

    /// Sends the piece to a new place. If it changes pegs, it crosses at the height `over`.
    fn towards(self, to: Point, over: Option<f32>, now: HostTime) -> Glide {
        if to == self.destination() {
            return self;
        }
        let from = self.at(now);
        let (route, length) = match over {
            Some(y) if from.x != to.x => {
                let route = [from, Point::new(from.x, y), Point::new(to.x, y), to];
                (route, TIME_OVER_THE_PEGS)
            }
            _ => ([from, from, to, to], TIME_STRAIGHT),
        };
        Glide {
            route,
            began: now,
            length,
        }
    }

    fn is_moving(&self, now: HostTime) -> bool {
        now < self.began + self.length
    }

    fn at(&self, now: HostTime) -> Point {
        if !self.is_moving(now) {
            return self.destination();
        }
        let legs = || self.route.into_iter().zip(self.route.into_iter().skip(1));
        let whole: f32 = legs().map(|(from, to)| from.distance(to)).sum();
        let share_of_time = (now - self.began).div_duration_f32(self.length);
        // The piece starts fast, and slows down.
        let mut left = share_of_time * (2.0 - share_of_time) * whole;
        for (from, to) in legs() {
            let length = from.distance(to);
            if left < length {
                return from + (to - from) * (left / length);
            }
            left -= length;
        }
        self.destination()
    }

    fn destination(&self) -> Point {
        self.route[3]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::plan::Skin;
    use crate::engine::tower::{Peg, Rules, State};
    use crate::player::board::Shape;

    #[test]
    fn a_piece_glides_over_the_pegs_within_a_trial_and_jumps_between_trials() {
        let window = Size::new(1024.0, 600.0);
        let layout = BoardLayout::stage(window, Shape::new(Rules::CLASSIC, 1, Skin::Disks));
        let frame = |earlier, trial, peg, ms| {
            let scene = Scene {
                trial,
                ..Scene::of(Rules::CLASSIC, State::tower(1, peg))
            };
            let target = |piece| Motion::target(&scene, layout, piece, Point::default(), window);
            let now = HostTime(Duration::from_millis(ms));
            Motion::after(earlier, &scene, layout, now, target)
        };
        let on = |peg| Some(layout.place(1, peg, 0));

        let moved = frame(Some(frame(None, 1, Peg::A, 0)), 1, Peg::C, 1000);
        assert_eq!(moved.position(1), on(Peg::A));
        let on_its_way = frame(Some(moved), 1, Peg::C, 1070);
        assert_eq!(on_its_way.position(1).unwrap().y, layout.clearance());
        assert!(on_its_way.is_moving());
        let arrived = frame(Some(on_its_way), 1, Peg::C, 1220);
        assert_eq!(arrived.position(1), on(Peg::C));
        assert!(!arrived.is_moving());
        assert_eq!(
            frame(Some(arrived), 2, Peg::A, 1221).position(1),
            on(Peg::A)
        );
    }
}
