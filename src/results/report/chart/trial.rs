//! Charts of one trial, move by move.

use plotters::prelude::*;

use super::{
    Axes, BLUE, DrawResult, INK, Plot, Point, SKY_BLUE, Y_AXIS_WIDTH, draw_legend, range_up_to, svg,
};

const SIZE: (u32, u32) = (600, 185);

/// A longer trial's line is thinned to this many steps.
const MAX_STEPS: usize = 600;
/// The axis of distance reaches at least this far.
const MIN_DISTANCE: f64 = 4.0;
const MAX_LARGE_CROSSES: usize = 25;
/// Within this many pixels, only the first cross is drawn.
const CROSS_SPACING: i32 = 3;

pub const MAX_BARS: usize = 260;
/// The axis of moves has room for at least this many.
const MIN_BARS: usize = 5;
/// The space on each side of a bar, in moves, where there are few enough bars for any.
const BAR_GAP: f64 = 0.12;
const MAX_BARS_WITH_GAPS: usize = 100;
const LEGEND_LEFT: i32 = 430;
const THINKING: RGBColor = BLUE;
const MOVING: RGBColor = SKY_BLUE;

/// The two parts of a move's time, in seconds.
#[derive(Clone, Copy)]
pub struct Latency {
    pub think: f64,
    pub movement: f64,
}

impl Latency {
    fn total(&self) -> f64 {
        self.think + self.movement
    }
}

/// The distance from the goal as a line of stairs. `steps` starts at the onset, and `violations`
/// lie on it.
pub fn distance(x_title: &str, steps: &[Point], violations: &[Point]) -> String {
    let distances = steps.iter().map(|&(_, y)| y);
    let axes = Axes {
        x: range_up_to(steps.iter().map(|&(x, _)| x)),
        x_title,
        y: range_up_to(distances.chain([MIN_DISTANCE])),
        y_title: Some("Moves from goal"),
        left_margin: Y_AXIS_WIDTH,
    };
    svg(SIZE, |area| {
        let mut plot = axes.draw(area)?;
        plot.draw_series(LineSeries::new(stairs(steps), BLUE.stroke_width(2)))?;
        draw_violations(&mut plot, violations)
    })
}

/// The corners of a line that stays level until each next step.
fn stairs(steps: &[Point]) -> Vec<Point> {
    let stride = steps.len().div_ceil(MAX_STEPS).max(1);
    let mut thinned: Vec<Point> = steps.iter().step_by(stride).copied().collect();
    if let Some(&last) = steps.last() {
        thinned.push(last);
    }
    let mut corners = Vec::new();
    for pair in thinned.windows(2) {
        let (x, y) = pair[0];
        let (next_x, next_y) = pair[1];
        corners.extend([(x, y), (next_x, y), (next_x, next_y)]);
    }
    corners
}

fn draw_violations(plot: &mut Plot, violations: &[Point]) -> DrawResult {
    let is_crowded = violations.len() > MAX_LARGE_CROSSES;
    let arm: u32 = if is_crowded { 2 } else { 4 };
    let style = INK.stroke_width(arm / 2);
    let mut points = violations.to_vec();
    points.dedup_by_key(|point| {
        let (pixel_x, _) = plot.backend_coord(point);
        pixel_x / CROSS_SPACING
    });
    let crosses = points.iter().map(|&point| Cross::new(point, arm, style));
    plot.draw_series(crosses)?;
    Ok(())
}

/// Thinking and moving time of each move. Where there are too many, each bar is the slowest of its
/// neighbours.
pub fn latencies(moves: &[Latency]) -> String {
    let axes = Axes {
        x: 0.4..moves.len().max(MIN_BARS) as f64 + 0.6,
        x_title: "Legal move",
        y: range_up_to(moves.iter().map(Latency::total)),
        y_title: Some("Latency (s)"),
        left_margin: Y_AXIS_WIDTH,
    };
    let has_movement = moves.iter().any(|latency| latency.movement > 0.0);
    svg(SIZE, |area| {
        let mut plot = axes.draw(area)?;
        if has_movement {
            let entries = [("thinking", THINKING), ("moving", MOVING)];
            draw_legend(area, LEGEND_LEFT, entries)?;
        }
        draw_bars(&mut plot, moves)
    })
}

fn draw_bars(plot: &mut Plot, moves: &[Latency]) -> DrawResult {
    let moves_per_bar = moves.len().div_ceil(MAX_BARS).max(1);
    let has_gaps = moves.len() <= MAX_BARS_WITH_GAPS;
    let gap = if has_gaps { BAR_GAP } else { 0.0 };
    for (index, neighbours) in moves.chunks(moves_per_bar).enumerate() {
        let slowest = neighbours
            .iter()
            .max_by(|one, other| one.total().total_cmp(&other.total()));
        let Some(slowest) = slowest else {
            continue;
        };
        let moves_before = index * moves_per_bar;
        let left = moves_before as f64 + 0.5 + gap;
        let right = (moves_before + neighbours.len()) as f64 + 0.5 - gap;
        let moving = [(left, 0.0), (right, slowest.movement)];
        let thinking = [(left, slowest.movement), (right, slowest.total())];
        plot.draw_series([
            Rectangle::new(moving, MOVING.filled()),
            Rectangle::new(thinking, THINKING.filled()),
        ])?;
    }
    Ok(())
}
