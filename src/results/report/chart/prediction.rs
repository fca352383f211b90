//! The chart of each problem's observed difficulty against its predicted difficulty.

use plotters::prelude::*;

use super::{Axes, BLUE, DataPoint, INK, Y_AXIS_WIDTH, svg};

/// The chart's width and height in pixels.
const SIZE: (u32, u32) = (420, 400);

/// Draws a point for each pair of percentages, and the line on which the two are equal.
pub fn against_prediction(points: &[DataPoint]) -> String {
    let axes = Axes {
        x: 0.0..100.0,
        x_title: "Predicted (%)",
        y: 0.0..100.0,
        y_title: Some("Solved in the fewest moves (%)"),
        left_margin: Y_AXIS_WIDTH,
    };
    svg(SIZE, |area| {
        let mut plot = axes.draw(area)?;
        plot.draw_series(LineSeries::new([(0.0, 0.0), (100.0, 100.0)], INK.mix(0.4)))?;
        let dot = |&point| Circle::new(point, 4, BLUE.mix(0.6).filled());
        plot.draw_series(points.iter().map(dot))?;
        Ok(())
    })
}
