//! A disk on its way to where it already is by the rules. This is only ever drawn, so it cannot
//! delay input.

use std::time::{Duration, Instant};

use iced::Point;

const TIME_OVER_THE_TOP: Duration = Duration::from_millis(220);
const TIME_STRAIGHT: Duration = Duration::from_millis(80);

/// One disk's way across the screen.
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
        if to == self.destination() {
            return self;
        }
        let from = self.at(now);
        let (route, length) = match over {
            Some(y) if from.x != to.x => {
                let route = [from, Point::new(from.x, y), Point::new(to.x, y), to];
                (route, TIME_OVER_THE_TOP)
            }
            _ => ([from, from, to, to], TIME_STRAIGHT),
        };
        Glide {
            route,
            began: now,
            length,
        }
    }

    pub fn is_moving(&self, now: Instant) -> bool {
        now < self.began + self.length
    }

    pub fn at(&self, now: Instant) -> Point {
        if !self.is_moving(now) {
            return self.destination();
        }
        let legs = || self.route.into_iter().zip(self.route.into_iter().skip(1));
        let whole: f32 = legs().map(|(from, to)| from.distance(to)).sum();
        let share_of_time = (now - self.began).div_duration_f32(self.length);
        // It starts fast, and slows down.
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
