//! Learning curves, which show each group's mean over the trials of a block.

use plotters::prelude::*;

use super::groups::{colour_of, draw_group_legend, range_of};
use super::{Axes, DrawResult, Plot, Y_AXIS_WIDTH, svg};
use crate::results::analysis::series::{Panel, Series};

/// The x axis has room for at least this many trials.
const MIN_CURVE_STEPS: usize = 5;
/// The chart's width and height in pixels.
const CURVES_SIZE: (u32, u32) = (525, 260);

/// Draws each group's mean at each trial as a line, inside a band that shows its confidence
/// interval.
pub fn curves(panel: &Panel) -> String {
    let groups = &panel.groups;
    let means = panel.estimates().filter_map(|estimate| estimate.mean);
    let steps = groups
        .iter()
        .map(|series| series.estimates.len())
        .fold(MIN_CURVE_STEPS, usize::max);
    let axes = Axes {
        x: 0.5..steps as f64 + 0.5,
        x_title: "Scored trial of the block, in the order played",
        y: range_of(panel, means),
        y_title: Some(panel.title),
        left_margin: Y_AXIS_WIDTH,
    };
    let top = axes.y.end;
    svg(CURVES_SIZE, |area| {
        let mut plot = axes.draw(area)?;
        draw_group_legend(area, groups)?;
        for (index, series) in groups.iter().enumerate() {
            draw_curve(&mut plot, series, top, colour_of(index))?;
        }
        Ok(())
    })
}

/// Draws one group's line and band. The band is cut off at `top`, the end of the y axis.
fn draw_curve(plot: &mut Plot, series: &Series, top: f64, colour: RGBColor) -> DrawResult {
    let mut means = Vec::new();
    let mut upper_edge = Vec::new();
    let mut lower_edge = Vec::new();
    for (index, estimate) in series.estimates.iter().enumerate() {
        let x = (index + 1) as f64;
        if let Some(mean) = estimate.mean {
            means.push((x, mean));
        }
        if let Some(interval) = estimate.interval {
            upper_edge.push((x, interval.high.min(top)));
            lower_edge.push((x, interval.low));
        }
    }
    lower_edge.reverse();
    let band = [upper_edge, lower_edge].concat();
    plot.draw_series([Polygon::new(band, colour.mix(0.15))])?;
    plot.draw_series(LineSeries::new(means, colour.filled().stroke_width(2)).point_size(3))?;
    Ok(())
}
