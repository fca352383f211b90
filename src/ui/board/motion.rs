//! A disk on its way to where it already is by the rules. This is only ever drawn, so it cannot delay input.

use std::time::{Duration, Instant};

use iced::Point;

#[derive(Clone, Copy, Debug)]
pub struct Glide {
    /// Up, across and down. It ends where the disk belongs.
    route: [Point; 4],
    began: Instant,
    length: Duration,
}

impl Glide {
    pub fn still(at: Point, now: Instant) -> Glide {
        Glide {
            route: [at; 4],
            began: now,
            length: Duration::ZERO,
        }
    }

    /// A disk that changes pegs goes over the top, at the height `over`.
    pub fn towards(self, to: Point, over: Option<f32>, now: Instant) -> Glide {
        if to == self.route[3] {
            return self;
        }
        let from = self.at(now);
        let (route, milliseconds) = match over.filter(|_| from.x != to.x) {
            Some(y) => ([from, Point::new(from.x, y), Point::new(to.x, y), to], 220),
            None => ([from, from, to, to], 80),
        };
        Glide {
            route,
            began: now,
            length: Duration::from_millis(milliseconds),
        }
    }

    pub fn is_moving(&self, now: Instant) -> bool {
        now < self.began + self.length
    }

    pub fn at(&self, now: Instant) -> Point {
        let legs = self
            .route
            .windows(2)
            .map(|leg| (leg[0], leg[1], leg[0].distance(leg[1])));
        let share = if self.is_moving(now) {
            (now - self.began).div_duration_f32(self.length)
        } else {
            return self.route[3];
        };
        let mut left = share * (2.0 - share) * legs.clone().map(|(.., length)| length).sum::<f32>();
        for (from, to, length) in legs {
            if left < length {
                return from + (to - from) * (left / length);
            }
            left -= length;
        }
        self.route[3]
    }
}
