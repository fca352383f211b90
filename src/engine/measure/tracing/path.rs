//! The measures of one drag's path.

use crate::engine::session::event::Sample;

/// The path from a press to its release. Its lengths are in the monitor's pixels.
#[derive(Clone, Copy, Debug)]
pub struct PathScore {
    pub length: f64,
    /// The greatest distance from the straight line through the press and the release.
    pub deviation: f64,
    /// How often the movement turned from leftwards to rightwards, or back.
    pub direction_changes: usize,
}

type Point = [f64; 2];

impl PathScore {
    /// Measures at least one sample.
    pub(super) fn of(samples: &[Sample]) -> PathScore {
        let as_point = |sample: &Sample| sample.at.as_pair().map(f64::from);
        let points = Vec::from_iter(samples.iter().map(as_point));
        let steps = points.windows(2).map(|pair| offset(pair[0], pair[1]));
        let sideways = steps.clone().filter(|&[x, _]| x != 0.0);
        let mut directions = Vec::from_iter(sideways.map(|[x, _]| x > 0.0));
        directions.dedup();
        let line = offset(points[0], points[points.len() - 1]);
        let distances = (points.iter()).map(|&point| distance_from(line, offset(points[0], point)));
        PathScore {
            length: steps.map(length).sum(),
            deviation: distances.fold(0.0, f64::max),
            direction_changes: directions.len().saturating_sub(1),
        }
    }
}

fn offset([from_x, from_y]: Point, [to_x, to_y]: Point) -> Point {
    [to_x - from_x, to_y - from_y]
}

/// This does not use `hypot`, whose last digit differs between systems.
fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}

/// The distance of a point from the line that leaves the origin in this direction, or from the origin
/// if there is no direction.
fn distance_from(direction: Point, point: Point) -> f64 {
    if direction == [0.0, 0.0] {
        return length(point);
    }
    (direction[0] * point[1] - direction[1] * point[0]).abs() / length(direction)
}
