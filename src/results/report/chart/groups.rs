//! What the charts that compare groups share: the groups' colours and legend, and the range
//! of the measure's axis.

use std::ops::Range;

use plotters::prelude::*;

use super::{
    Area, BLUE, BLUISH_GREEN, DrawResult, ORANGE, REDDISH_PURPLE, SKY_BLUE, VERMILION, draw_legend,
    range_up_to,
};
use crate::results::analysis::series::{Panel, Series};
use crate::results::statistics::Quantity;

const COLOURS: [RGBColor; 6] = [
    BLUE,
    VERMILION,
    BLUISH_GREEN,
    REDDISH_PURPLE,
    ORANGE,
    SKY_BLUE,
];

/// The distance in pixels from a chart's left edge to its legend.
pub const LEGEND_LEFT: i32 = 10;

/// Returns the range of a measure's axis. The range holds every value, and also every interval, unless
/// an interval is so wide that it would squeeze the values into a corner.
pub fn range_of(panel: &Panel, values: impl Iterator<Item = f64>) -> Range<f64> {
    /// The share of the axis that lies below its lowest value, so that a point at that value does
    /// not touch the edge.
    const MARGIN_BELOW: f64 = 0.03;

    if panel.quantity == Quantity::Percentage {
        let end = range_up_to([100.0]).end;
        return -MARGIN_BELOW * end..end;
    }
    let values: Vec<f64> = values.collect();
    let lowest = values.iter().copied().fold(0.0, f64::min);
    let highest = values.iter().copied().fold(0.0, f64::max);
    let intervals = || panel.estimates().filter_map(|estimate| estimate.interval);
    let low_ends = intervals().map(|interval| interval.low.max(2.0 * lowest));
    let high_ends = intervals().map(|interval| interval.high.min(2.0 * highest));
    let start = low_ends.fold(lowest, f64::min);
    let end = range_up_to(high_ends.chain([highest])).end;
    start - MARGIN_BELOW * (end - start)..end
}

pub fn colour_of(group_index: usize) -> RGBColor {
    COLOURS[group_index % COLOURS.len()]
}

/// Draws a legend of the groups' colours, unless there is only one group.
pub fn draw_group_legend(area: &Area, groups: &[Series]) -> DrawResult {
    if groups.len() <= 1 {
        return Ok(());
    }
    let entries = groups
        .iter()
        .enumerate()
        .map(|(index, series)| (series.name.as_str(), colour_of(index)));
    draw_legend(area, LEGEND_LEFT, entries)
}
