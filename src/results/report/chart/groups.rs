//! Charts that compare groups: dot plots and learning curves.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{
    Area, Axes, BLUE, BLUISH_GREEN, DrawResult, FONT, INK, ORANGE, Plot, REDDISH_PURPLE, SKY_BLUE,
    VERMILION, Y_AXIS_WIDTH, draw_legend, range_up_to, svg,
};
use crate::base::english::shortened;
use crate::results::report::statistics::{Estimate, Quantity};

const COLOURS: [RGBColor; 6] = [
    BLUE,
    VERMILION,
    BLUISH_GREEN,
    REDDISH_PURPLE,
    ORANGE,
    SKY_BLUE,
];

/// More points than this only make a blot, and a large file.
pub const MAX_POINTS: usize = 200;
const MAX_LABEL_CHARACTERS: usize = 21;
const MIN_CURVE_STEPS: usize = 5;

// Sizes in pixels.
const CURVES_SIZE: (u32, u32) = (525, 260);
const DOTS_WIDTH: u32 = 345;
const LEGEND_AND_AXIS_HEIGHT: u32 = 66;
const LEGEND_LEFT: i32 = 10;
const ROW_PADDING: usize = 14;
const LANE_HEIGHT: usize = 20;
const LABEL_PADDING: u32 = 16;
const LABEL_CHARACTER_WIDTH: u32 = 8;
const LABEL_LINE_HEIGHT: i32 = 14;
const LABEL_TO_AXIS: i32 = 6;
const PARTICIPANT_RADIUS: i32 = 2;
const MEAN_RADIUS: i32 = 5;

/// One group's estimates: one for each row of a dot plot, or each step of a curve.
pub struct Series<'a> {
    pub name: &'a str,
    pub estimates: Vec<Estimate>,
}

/// A measure's name, and what kind of number it is.
#[derive(Clone, Copy)]
pub struct Scale {
    pub title: &'static str,
    pub quantity: Quantity,
}

impl Scale {
    /// It holds every value, and each interval unless that would crowd the values into a corner.
    fn range(self, groups: &[Series], values: impl Iterator<Item = f64>) -> Range<f64> {
        /// The share of the axis that lies below its lowest value, so that a mark there is clear of the edge.
        const MARGIN_BELOW: f64 = 0.03;

        if self.quantity == Quantity::Percentage {
            let end = range_up_to([100.0]).end;
            return -MARGIN_BELOW * end..end;
        }
        let values: Vec<f64> = values.collect();
        let lowest = values.iter().copied().fold(0.0, f64::min);
        let highest = values.iter().copied().fold(0.0, f64::max);
        let intervals = || all_estimates(groups).filter_map(|estimate| estimate.interval);
        let low_ends = intervals().map(|interval| interval.low.max(2.0 * lowest));
        let high_ends = intervals().map(|interval| interval.high.min(2.0 * highest));
        let start = low_ends.fold(lowest, f64::min);
        let end = range_up_to(high_ends.chain([highest])).end;
        start - MARGIN_BELOW * (end - start)..end
    }
}

/// The strip that one group has within a row of a dot plot. A row is one unit high.
#[derive(Clone, Copy)]
struct Lane {
    middle: f64,
    height: f64,
}

impl Lane {
    /// The lanes fill this much of a row, which leaves a margin above and below them.
    const SHARE_OF_ROW: f64 = 0.8;
    const MARGIN: f64 = 0.1;
    /// The points are spread over this much of a lane.
    const JITTER: f64 = 0.7;
    /// Steps of the golden ratio spread points evenly, and the same way every time.
    const GOLDEN_STEP: f64 = 0.618;

    fn new(row: usize, group_index: usize, group_count: usize) -> Lane {
        let height = Lane::SHARE_OF_ROW / group_count as f64;
        Lane {
            middle: row as f64 + Lane::MARGIN + height * (group_index as f64 + 0.5),
            height,
        }
    }

    fn jittered_y(self, point_index: usize) -> f64 {
        let offset = (point_index as f64 * Lane::GOLDEN_STEP + 0.5).fract() - 0.5;
        self.middle + self.height * Lane::JITTER * offset
    }
}

/// A row for each category, with every participant's point and the mean with its interval. A row's
/// label may have two lines.
pub fn dots(scale: Scale, rows: &[&str], groups: &[Series]) -> String {
    let points = all_estimates(groups).flat_map(|estimate| estimate.points.iter().copied());
    let labels: Vec<Vec<String>> = rows.iter().map(|row| label_lines(row)).collect();
    let axes = Axes {
        x: scale.range(groups, points),
        x_title: scale.title,
        y: rows.len() as f64..0.0,
        y_title: None,
        left_margin: width_of_labels(&labels),
    };
    let row_height = ROW_PADDING + LANE_HEIGHT * groups.len();
    let height = LEGEND_AND_AXIS_HEIGHT + (rows.len() * row_height) as u32;
    svg((DOTS_WIDTH, height), |area| {
        let mut plot = axes.draw(area)?;
        draw_group_legend(area, groups)?;
        for (row, label) in labels.iter().enumerate() {
            draw_row_label(area, &plot, row, label)?;
            draw_line_above_row(&mut plot, row)?;
        }
        for (index, series) in groups.iter().enumerate() {
            for (row, estimate) in series.estimates.iter().enumerate() {
                let lane = Lane::new(row, index, groups.len());
                draw_estimate(&mut plot, estimate, lane, colour_of(index))?;
            }
        }
        Ok(())
    })
}

fn label_lines(label: &str) -> Vec<String> {
    label
        .lines()
        .map(|line| shortened(line, MAX_LABEL_CHARACTERS))
        .collect()
}

fn width_of_labels(labels: &[Vec<String>]) -> u32 {
    let lines = labels.iter().flatten();
    let longest = lines.map(|line| line.chars().count()).max().unwrap_or(0);
    LABEL_PADDING + LABEL_CHARACTER_WIDTH * longest as u32
}

fn draw_row_label(area: &Area, plot: &Plot, row: usize, lines: &[String]) -> DrawResult {
    let (axis_x, middle_y) = plot.backend_coord(&(plot.x_range().start, row as f64 + 0.5));
    let anchor = Pos::new(HPos::Right, VPos::Center);
    let style = FONT.into_text_style(area).pos(anchor);
    let mut y = middle_y - LABEL_LINE_HEIGHT / 2 * (lines.len() as i32 - 1);
    for line in lines {
        area.draw_text(line, &style, (axis_x - LABEL_TO_AXIS, y))?;
        y += LABEL_LINE_HEIGHT;
    }
    Ok(())
}

fn draw_line_above_row(plot: &mut Plot, row: usize) -> DrawResult {
    let x = plot.x_range();
    let ends = [(x.start, row as f64), (x.end, row as f64)];
    plot.draw_series([PathElement::new(ends, INK.mix(0.12))])?;
    Ok(())
}

fn draw_estimate(plot: &mut Plot, estimate: &Estimate, lane: Lane, colour: RGBColor) -> DrawResult {
    let stride = estimate.points.len().div_ceil(MAX_POINTS).max(1);
    let points = estimate.points.iter().step_by(stride);
    let pale = colour.mix(0.45).filled();
    let circles = points
        .enumerate()
        .map(|(index, &x)| Circle::new((x, lane.jittered_y(index)), PARTICIPANT_RADIUS, pale));
    plot.draw_series(circles)?;

    let y = lane.middle;
    if let Some(interval) = estimate.interval {
        let low = interval.low.max(plot.x_range().start);
        let high = interval.high.min(plot.x_range().end);
        let ends = [(low, y), (high, y)];
        plot.draw_series([PathElement::new(ends, colour.stroke_width(2))])?;
    }
    if let Some(mean) = estimate.mean {
        let disc = Circle::new((mean, y), MEAN_RADIUS, colour.filled());
        let outline = Circle::new((mean, y), MEAN_RADIUS, INK);
        plot.draw_series([disc, outline])?;
    }
    Ok(())
}

/// Each group's mean over trials, in a band that is its interval.
pub fn curves(scale: Scale, groups: &[Series]) -> String {
    let means = all_estimates(groups).filter_map(|estimate| estimate.mean);
    let steps = groups
        .iter()
        .map(|series| series.estimates.len())
        .fold(MIN_CURVE_STEPS, usize::max);
    let axes = Axes {
        x: 0.5..steps as f64 + 0.5,
        x_title: "Scored trial of the block, in the order played",
        y: scale.range(groups, means),
        y_title: Some(scale.title),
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

/// The band is cut off at `top`.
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

fn all_estimates<'a>(groups: &'a [Series]) -> impl Iterator<Item = &'a Estimate> {
    groups.iter().flat_map(|series| &series.estimates)
}

fn colour_of(group_index: usize) -> RGBColor {
    COLOURS[group_index % COLOURS.len()]
}

/// A single group needs none.
fn draw_group_legend(area: &Area, groups: &[Series]) -> DrawResult {
    if groups.len() <= 1 {
        return Ok(());
    }
    let entries = groups
        .iter()
        .enumerate()
        .map(|(index, series)| (series.name, colour_of(index)));
    draw_legend(area, LEGEND_LEFT, entries)
}
