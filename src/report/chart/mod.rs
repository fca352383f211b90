//! The ordinary charts, as SVG.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::estimate::{Estimate, Quantity};

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
pub const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xB2);
pub const VERMILION: RGBColor = RGBColor(0xD5, 0x5E, 0x00);
pub const INK: RGBColor = RGBColor(0x1D, 0x27, 0x33);
const SKY: RGBColor = RGBColor(0x56, 0xB4, 0xE9);
const SERIES: [RGBColor; 6] = [
    BLUE,
    VERMILION,
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    SKY,
];

const FONT: (&str, u32) = ("sans-serif", 15);
/// More points than this only make a blot, and a large file.
pub const MAX_POINTS: usize = 200;
pub const MAX_BARS: usize = 260;
const WIDE: (u32, u32) = (600, 185);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, Box<dyn Error>>;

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

fn svg(size: (u32, u32), draw: impl FnOnce(&Area) -> Drawn) -> String {
    let mut svg = String::new();
    let drawn = draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area());
    drawn.map_or_else(
        |cause| maud::html!(p { "This figure could not be drawn: " (cause) }).into_string(),
        |()| svg.trim_end().into(),
    )
}

fn plot<'a, 'b>(
    area: &'a Area<'b>,
    left: u32,
    (x, x_title): (Range<f64>, &str),
    (y, y_title): (Range<f64>, Option<&str>),
) -> Drawn<Plot<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder
        .margin_top(22)
        .margin_right(16)
        .x_label_area_size(40)
        .y_label_area_size(left);
    let mut plot = builder
        .build_cartesian_2d(x, y)
        .map_err(|cause| cause.to_string())?;
    let tick = |value: &f64| ((value * 1e3).round() / 1e3).to_string();
    let mut mesh = plot.configure_mesh();
    mesh.disable_mesh()
        .label_style(FONT)
        .axis_style(INK)
        .x_desc(x_title)
        .x_labels(6)
        .y_labels(if y_title.is_some() { 5 } else { 0 });
    mesh.x_label_formatter(&tick)
        .y_label_formatter(&tick)
        .y_desc(y_title.unwrap_or_default());
    mesh.draw().map_err(|cause| cause.to_string())?;
    Ok(plot)
}

fn up_to(values: impl Iterator<Item = f64>) -> Range<f64> {
    0.0..values
        .reduce(f64::max)
        .filter(|&most| most > 0.0)
        .map_or(1.0, |most| most * 1.04)
}

fn shortened(label: &str, most: usize) -> String {
    if label.chars().count() > most {
        label.chars().take(most - 1).chain(['…']).collect()
    } else {
        label.to_owned()
    }
}

fn legend<'a>(
    area: &Area,
    mut x: i32,
    entries: impl Iterator<Item = (&'a str, RGBColor)>,
) -> Drawn {
    for (name, colour) in entries {
        let name = shortened(name, 14);
        area.draw(&Rectangle::new([(x, 4), (x + 10, 14)], colour.filled()))?;
        area.draw_text(&name, &FONT.into_text_style(area), (x + 14, 4))?;
        x += 26 + 7 * name.chars().count() as i32;
    }
    Ok(())
}

fn coloured<'a>(series: &'a [Series]) -> impl Iterator<Item = (usize, &'a Series<'a>, RGBColor)> {
    series
        .iter()
        .enumerate()
        .map(|(index, series)| (index, series, SERIES[index % SERIES.len()]))
}

fn series_legend(area: &Area, series: &[Series]) -> Drawn {
    legend(
        area,
        10,
        coloured(series)
            .filter(|_| series.len() > 1)
            .map(|(_, series, colour)| (series.name, colour)),
    )
}

impl Scale {
    /// It holds every value, and each interval unless that would crowd the values into a corner.
    fn range(self, series: &[Series], values: impl Iterator<Item = f64>) -> Range<f64> {
        let highest = values.fold(0.0, f64::max);
        let intervals = series
            .iter()
            .flat_map(|series| &series.estimates)
            .filter_map(|estimate| estimate.interval);
        let range = match self.quantity {
            Quantity::Percentage => up_to([100.0].into_iter()),
            Quantity::Count | Quantity::Time => up_to(
                intervals
                    .map(|(_, high)| high.min(2.0 * highest))
                    .chain([highest]),
            ),
        };
        -0.03 * range.end..range.end
    }
}

/// A row for each category, with every participant's point and the mean with its interval. A row's label may have
/// two lines.
pub fn dots(scale: Scale, rows: &[&str], series: &[Series]) -> String {
    let estimates = series.iter().flat_map(|series| &series.estimates);
    let x = scale.range(
        series,
        estimates.flat_map(|estimate| estimate.points.iter().copied()),
    );
    let labels: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.lines().map(|line| shortened(line, 21)).collect())
        .collect();
    let left = 16
        + 8 * labels
            .iter()
            .flatten()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0) as u32;
    svg(
        (345, 66 + (rows.len() * (14 + 20 * series.len())) as u32),
        |area| {
            let mut plot = plot(
                area,
                left,
                (x.clone(), scale.title),
                (rows.len() as f64..0.0, None),
            )?;
            series_legend(area, series)?;
            for (row, label) in labels.iter().enumerate() {
                let (edge, y) = plot.backend_coord(&(x.start, row as f64 + 0.5));
                let style = FONT
                    .into_text_style(area)
                    .pos(Pos::new(HPos::Right, VPos::Center));
                let top = y - 7 * (label.len() as i32 - 1);
                for (index, line) in (0..).zip(label) {
                    area.draw_text(line, &style, (edge - 6, top + 14 * index))?;
                }
                plot.draw_series([PathElement::new(
                    [(x.start, row as f64), (x.end, row as f64)],
                    INK.mix(0.12),
                )])?;
            }
            let lane = 0.8 / series.len() as f64;
            for (index, series, colour) in coloured(series) {
                for (row, estimate) in series.estimates.iter().enumerate() {
                    let y = row as f64 + 0.1 + lane * (index as f64 + 0.5);
                    let jitter = |n: usize| lane * 0.7 * ((n as f64 * 0.618 + 0.5).fract() - 0.5);
                    let points = estimate
                        .points
                        .iter()
                        .step_by(estimate.points.len().div_ceil(MAX_POINTS).max(1));
                    plot.draw_series(points.enumerate().map(|(n, &x)| {
                        Circle::new((x, y + jitter(n)), 2, colour.mix(0.45).filled())
                    }))?;
                    let ends = estimate
                        .interval
                        .map(|(low, high)| [(low, y), (high.min(x.end), y)]);
                    plot.draw_series(
                        ends.map(|ends| PathElement::new(ends, colour.stroke_width(2))),
                    )?;
                    plot.draw_series(estimate.mean.into_iter().flat_map(|x| {
                        [
                            Circle::new((x, y), 5, colour.filled()),
                            Circle::new((x, y), 5, INK),
                        ]
                    }))?;
                }
            }
            Ok(())
        },
    )
}

/// Each group's mean over trials, in a band that is its interval.
pub fn curves(scale: Scale, series: &[Series]) -> String {
    let estimates = series.iter().flat_map(|series| &series.estimates);
    let y = scale.range(series, estimates.filter_map(|estimate| estimate.mean));
    let steps = series
        .iter()
        .map(|series| series.estimates.len())
        .max()
        .unwrap_or(0)
        .max(5);
    svg((525, 260), |area| {
        let mut plot = plot(
            area,
            56,
            (
                0.5..steps as f64 + 0.5,
                "Scored trial of the block, in the order played",
            ),
            (y.clone(), Some(scale.title)),
        )?;
        series_legend(area, series)?;
        for (_, series, colour) in coloured(series) {
            let numbered = || (1..).map(f64::from).zip(&series.estimates);
            let bounds: Vec<_> = numbered()
                .filter_map(|(x, estimate)| Some((x, estimate.interval?)))
                .collect();
            let upper = bounds.iter().map(|&(x, (_, high))| (x, high.min(y.end)));
            let band: Vec<_> = upper
                .chain(bounds.iter().rev().map(|&(x, (low, _))| (x, low)))
                .collect();
            plot.draw_series([Polygon::new(band, colour.mix(0.15))])?;
            let means = numbered().filter_map(|(x, estimate)| Some((x, estimate.mean?)));
            plot.draw_series(
                LineSeries::new(means, colour.filled().stroke_width(2)).point_size(3),
            )?;
        }
        Ok(())
    })
}

/// `steps` starts at the onset, and `violations` lie on it.
pub fn distance(x_title: &str, steps: &[(f64, f64)], violations: &[(f64, f64)]) -> String {
    let (x, y) = (
        up_to(steps.iter().map(|step| step.0)),
        up_to(steps.iter().map(|step| step.1).chain([4.0])),
    );
    let thinned = steps
        .iter()
        .step_by(steps.len().div_ceil(600).max(1))
        .chain(steps.last())
        .copied();
    let corners = Vec::from_iter(thinned);
    svg(WIDE, |area| {
        let mut plot = plot(area, 56, (x, x_title), (y, Some("Moves from goal")))?;
        let stairs = corners
            .windows(2)
            .flat_map(|pair| [pair[0], (pair[1].0, pair[0].1), pair[1]]);
        plot.draw_series(LineSeries::new(stairs, BLUE.stroke_width(2)))?;
        let (mut marks, arm) = (
            violations.to_vec(),
            if violations.len() > 25 { 2 } else { 4 },
        );
        marks.dedup_by_key(|at| plot.backend_coord(at).0 / 3);
        plot.draw_series(
            marks
                .into_iter()
                .map(|at| Cross::new(at, arm, INK.stroke_width(arm as u32 / 2))),
        )?;
        Ok(())
    })
}

/// Thinking and moving time of each move. Where there are too many, each bar is the slowest of its neighbours.
pub fn latencies(moves: &[(f64, f64)], is_split: bool) -> String {
    let per_bar = moves.len().div_ceil(MAX_BARS).max(1);
    let total = |&(think, movement): &(f64, f64)| think + movement;
    svg(WIDE, |area| {
        let (x, y) = (
            0.4..moves.len().max(5) as f64 + 0.6,
            up_to(moves.iter().map(total)),
        );
        let mut plot = plot(area, 56, (x, "Legal move"), (y, Some("Latency (s)")))?;
        legend(
            area,
            430,
            [("thinking", BLUE), ("moving", SKY)]
                .into_iter()
                .filter(|_| is_split),
        )?;
        for (index, neighbours) in moves.chunks(per_bar).enumerate() {
            let Some(slowest @ &(_, movement)) = neighbours
                .iter()
                .max_by(|a, b| total(a).total_cmp(&total(b)))
            else {
                continue;
            };
            let gap = if moves.len() > 100 { 0.0 } else { 0.12 };
            let (left, right) = (
                (index * per_bar) as f64 + 0.5 + gap,
                (index * per_bar + neighbours.len()) as f64 + 0.5 - gap,
            );
            let parts = [(0.0, movement, SKY), (movement, total(slowest), BLUE)];
            plot.draw_series(parts.map(|(from, to, colour)| {
                Rectangle::new([(left, from), (right, to)], colour.filled())
            }))?;
        }
        Ok(())
    })
}
