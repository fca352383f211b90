//! The charts of one trial: its distance from the goal over time, and the time taken for each move.

use plotters::prelude::*;

use super::{
    Axes, BLUE, DataPoint, DrawResult, INK, Plot, SKY_BLUE, Y_AXIS_WIDTH, draw_legend, range_up_to,
    svg,
};

const SIZE: (u32, u32) = (600, 185);

/// The most steps that the chart of distance draws. A longer trial's line is thinned to this many.
const MAX_STEPS: usize = 600;
/// The axis of distance from the goal reaches at least this many moves.
const MIN_DISTANCE: f64 = 4.0;
const MAX_LARGE_CROSSES: usize = 25;
/// The chart is divided into strips of this many pixels, and only the first violation in each strip
/// gets a cross.
const CROSS_SPACING: i32 = 3;

pub const MAX_BARS: usize = 260;
/// The chart of latencies has room for at least this many moves.
const MIN_BARS: usize = 5;
/// The gap on each side of a bar, as a share of one move's width. A chart with many bars has no
/// gaps.
const BAR_GAP: f64 = 0.12;
const MAX_BARS_WITH_GAPS: usize = 100;
const LEGEND_LEFT: i32 = 430;
const THINKING: RGBColor = BLUE;
const MOVING: RGBColor = SKY_BLUE;

/// The time of one move in seconds, split into thinking and moving the piece.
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

/// Draws the distance from the goal as a step line, with a cross at each violation. The first of
/// `steps` is the trial's onset.
pub fn distance(x_title: &str, steps: &[DataPoint], violations: &[DataPoint]) -> String {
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

/// Returns the corners of a line that stays level from each point until the next.
fn stairs(steps: &[DataPoint]) -> Vec<DataPoint> {
    let stride = steps.len().div_ceil(MAX_STEPS).max(1);
    let mut thinned: Vec<DataPoint> = steps.iter().step_by(stride).copied().collect();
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

fn draw_violations(plot: &mut Plot, violations: &[DataPoint]) -> DrawResult {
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

/// Draws a bar for each move, split into thinking and moving time. If there are more than
/// [`MAX_BARS`] moves, each bar covers several and shows the slowest of them.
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
