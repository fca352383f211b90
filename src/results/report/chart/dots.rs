//! Dot plots, which show each participant's score and each group's mean with its interval.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::groups::{colour_of, draw_group_legend, range_of};
use super::{Area, Axes, DrawResult, FONT, INK, Plot, svg};
use crate::base::english::shortened;
use crate::results::analysis::series::Panel;
use crate::results::statistics::{Estimate, Quantity};

/// The most participants that are drawn for one group in one row. More points would only merge into
/// a blot, and make the file large.
pub const MAX_POINTS: usize = 200;
/// The axis of a time ends at no more than this many times the largest mean, so that one long pause
/// does not squeeze everybody else into a corner. A point beyond that is drawn at the edge.
const MAX_TIME_OVER_MEAN: f64 = 4.0;
const MAX_LABEL_CHARACTERS: usize = 21;

// The sizes below are in pixels.
const PANEL_WIDTH: u32 = 235;
const GAP_BETWEEN_PANELS: u32 = 8;
const LEGEND_AND_AXIS_HEIGHT: u32 = 66;
const ROW_PADDING: usize = 12;
/// The lanes of a chart share this height, within the limits for one lane.
const HEIGHT_OF_LANES: usize = 160;
const MIN_LANE_HEIGHT: usize = 18;
const MAX_LANE_HEIGHT: usize = 40;
const LABEL_PADDING: u32 = 16;
const LABEL_CHARACTER_WIDTH: u32 = 7;
const LABEL_LINE_HEIGHT: i32 = 14;
const LABEL_TO_AXIS: i32 = 6;
const PARTICIPANT_RADIUS: i32 = 2;
const MEAN_RADIUS: i32 = 5;

/// The horizontal strip that one group has within a row of a dot plot. A row is one unit high.
#[derive(Clone, Copy)]
struct Lane {
    middle: f64,
    height: f64,
}

impl Lane {
    /// The share of a row's height that its lanes fill. The rest is a margin above and below them.
    const SHARE_OF_ROW: f64 = 0.8;
    const MARGIN: f64 = 0.1;
    /// The share of a lane's height over which the participants' points are spread.
    const JITTER: f64 = 0.7;
    /// Each point is moved from the last by the golden ratio, which spreads the points evenly and
    /// in the same way every time.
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

/// Draws dot plots side by side, with a row for each label in `rows`. A row shows each participant's
/// score, and each group's mean with its interval. A label may have two lines. There must be at least
/// one panel.
pub fn dots(rows: &[String], panels: &[Panel]) -> String {
    let labels: Vec<Vec<String>> = rows.iter().map(|row| label_lines(row)).collect();
    let label_width = width_of_labels(&labels);
    let groups = &panels[0].groups;
    let lane_count = (rows.len() * groups.len()).max(1);
    let lane_height = (HEIGHT_OF_LANES / lane_count).clamp(MIN_LANE_HEIGHT, MAX_LANE_HEIGHT);
    let row_height = ROW_PADDING + lane_height * groups.len();
    let height = LEGEND_AND_AXIS_HEIGHT + (rows.len() * row_height) as u32;
    let right_edge = |panel_count: usize| label_width + PANEL_WIDTH * panel_count as u32;
    svg((right_edge(panels.len()), height), |whole| {
        draw_group_legend(whole, groups)?;
        let edges = Vec::from_iter((1..panels.len()).map(right_edge));
        let areas = whole.split_by_breakpoints(edges, [0; 0]);
        for (index, (area, panel)) in areas.iter().zip(panels).enumerate() {
            let left_margin = if index == 0 {
                label_width
            } else {
                GAP_BETWEEN_PANELS
            };
            let plot = draw_panel(area, panel, rows.len(), left_margin)?;
            if index == 0 {
                for (row, label) in labels.iter().enumerate() {
                    draw_row_label(whole, &plot, row, label)?;
                }
            }
        }
        Ok(())
    })
}

fn draw_panel<'a, 'b>(
    area: &'a Area<'b>,
    panel: &Panel,
    row_count: usize,
    left_margin: u32,
) -> DrawResult<Plot<'a, 'b>> {
    let mut furthest = f64::INFINITY;
    if panel.quantity == Quantity::Time {
        let means = panel.estimates().filter_map(|estimate| estimate.mean);
        furthest = MAX_TIME_OVER_MEAN * means.fold(0.0, f64::max);
    }
    let points = panel.estimates().flat_map(|estimate| &estimate.points);
    let axes = Axes {
        x: range_of(panel, points.map(|point| point.min(furthest))),
        x_title: panel.title,
        y: row_count as f64..0.0,
        y_title: None,
        left_margin,
    };
    let mut plot = axes.draw(area)?;
    for row in 0..row_count {
        draw_line_above_row(&mut plot, row)?;
    }
    for (index, series) in panel.groups.iter().enumerate() {
        for (row, estimate) in series.estimates.iter().enumerate() {
            let lane = Lane::new(row, index, panel.groups.len());
            draw_estimate(&mut plot, estimate, lane, colour_of(index))?;
        }
    }
    Ok(plot)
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
    let end = plot.x_range().end;
    let circles = points.enumerate().map(|(index, &x)| {
        Circle::new(
            (x.min(end), lane.jittered_y(index)),
            PARTICIPANT_RADIUS,
            pale,
        )
    });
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
