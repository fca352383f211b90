//! The charts that have axes, drawn as SVG. This file has what they share: colours, axes and
//! legends.

mod curves;
mod dots;
mod groups;
mod paths;
mod prediction;
mod trial;

use std::io;
use std::ops::Range;

pub use curves::curves;
pub use dots::{MAX_POINTS, dots};
use maud::html;
pub use paths::{MAX_THIN_LINES, typical_paths};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
pub use prediction::against_prediction;
pub use trial::{Latency, MAX_BARS, distance, latencies};

use crate::base::english::shortened;

/// This and the next five colours are from Okabe and Ito's palette, which people with any common
/// kind of colour blindness can tell apart.
pub const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xB2);
pub const VERMILION: RGBColor = RGBColor(0xD5, 0x5E, 0x00);
const BLUISH_GREEN: RGBColor = RGBColor(0x00, 0x9E, 0x73);
const REDDISH_PURPLE: RGBColor = RGBColor(0xCC, 0x79, 0xA7);
const ORANGE: RGBColor = RGBColor(0xE6, 0x9F, 0x00);
const SKY_BLUE: RGBColor = RGBColor(0x56, 0xB4, 0xE9);

/// The colour of the page's text.
pub const INK: RGBColor = RGBColor(0x1D, 0x27, 0x33);

const FONT: (&str, u32) = ("sans-serif", 15);
/// The width in pixels that the numbers and the title of a y axis need.
const Y_AXIS_WIDTH: u32 = 56;
/// An axis ends at its highest value times this factor, which leaves a little room above the data.
const HEADROOM: f64 = 1.04;

/// A point `(x, y)` in the units of a chart's axes.
pub type DataPoint = (f64, f64);
/// The drawing area of a whole chart, measured in pixels.
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// The part of a chart that lies within its axes, measured in the axes' units.
type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type DrawResult<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;

struct Axes<'a> {
    x: Range<f64>,
    x_title: &'a str,
    y: Range<f64>,
    /// The title of the y axis. If it is `None`, the axis has no numbers either.
    y_title: Option<&'a str>,
    /// The width in pixels of the space to the left of the y axis.
    left_margin: u32,
}

impl Axes<'_> {
    fn draw<'a, 'b>(self, area: &'a Area<'b>) -> DrawResult<Plot<'a, 'b>> {
        let mut plot = ChartBuilder::on(area)
            .margin_top(22)
            .margin_right(16)
            .x_label_area_size(40)
            .y_label_area_size(self.left_margin)
            .build_cartesian_2d(self.x, self.y)?;
        let to_three_decimals = |value: &f64| ((value * 1e3).round() / 1e3).to_string();
        plot.configure_mesh()
            .disable_mesh()
            .label_style(FONT)
            .axis_style(INK)
            .x_desc(self.x_title)
            .x_labels(6)
            .x_label_formatter(&to_three_decimals)
            .y_desc(self.y_title.unwrap_or_default())
            .y_labels(if self.y_title.is_some() { 5 } else { 0 })
            .y_label_formatter(&to_three_decimals)
            .draw()?;
        Ok(plot)
    }
}

/// Calls `draw` on an empty picture, and returns the SVG. If drawing fails, it returns an HTML
/// paragraph that says why.
fn svg(size: (u32, u32), draw: impl FnOnce(&Area) -> DrawResult) -> String {
    let mut svg = String::new();
    let drawn = draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area());
    match drawn {
        Ok(()) => svg.trim_end().to_owned(),
        Err(cause) => html! { p { "This figure could not be drawn: " (cause) } }.into_string(),
    }
}

/// Returns the range of an axis that starts at zero and holds all the values.
fn range_up_to(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    match values.into_iter().reduce(f64::max) {
        Some(highest) if highest > 0.0 => 0.0..highest * HEADROOM,
        _ => 0.0..1.0,
    }
}

/// Draws a legend along the top of a chart: each name follows a square of its colour.
fn draw_legend<'a>(
    area: &Area,
    left: i32,
    entries: impl IntoIterator<Item = (&'a str, RGBColor)>,
) -> DrawResult {
    const MAX_NAME_CHARACTERS: usize = 14;
    const TOP: i32 = 4;
    const SQUARE: i32 = 10;
    const NAME_INDENT: i32 = 14;
    const CHARACTER_WIDTH: i32 = 7;
    const GAP: i32 = 12;

    let mut x = left;
    for (name, colour) in entries {
        let name = shortened(name, MAX_NAME_CHARACTERS);
        let corners = [(x, TOP), (x + SQUARE, TOP + SQUARE)];
        area.draw(&Rectangle::new(corners, colour.filled()))?;
        area.draw_text(&name, &FONT.into_text_style(area), (x + NAME_INDENT, TOP))?;
        x += NAME_INDENT + CHARACTER_WIDTH * name.chars().count() as i32 + GAP;
    }
    Ok(())
}
