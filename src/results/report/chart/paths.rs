//! The typical paths of the pointer from one peg to another.

use plotters::prelude::*;

use super::groups::{LEGEND_LEFT, colour_of};
use super::{Axes, DataPoint, INK, Y_AXIS_WIDTH, draw_legend, range_up_to, svg};
use crate::results::analysis::paths::{self, Path};

/// The chart's width and height in pixels.
const PATHS_SIZE: (u32, u32) = (345, 240);
/// A group's sessions are drawn one by one only up to this many.
pub const MAX_THIN_LINES: usize = 50;

/// Draws each group's sessions as thin lines, and their mean as a thick one with a ring at its start.
/// All charts of a study are given the same `pegs` and `top`, so that they can be compared.
pub fn typical_paths(groups: &[(&str, Vec<Path>)], pegs: usize, top: f64) -> String {
    let axes = Axes {
        x: -0.5..pegs as f64 - 0.5,
        x_title: "Pegs from A",
        y: range_up_to([top.max(1.0)]),
        y_title: Some("Height (peg A is 1)"),
        left_margin: Y_AXIS_WIDTH,
    };
    let points = |path: &Path| path.map(|[x, y]| -> DataPoint { (x.into(), y.into()) });
    svg(PATHS_SIZE, |area| {
        let mut plot = axes.draw(area)?;
        let peg = |x| PathElement::new([(x, 0.0), (x, 1.0)], INK.mix(0.2).stroke_width(4));
        plot.draw_series((0..pegs).map(|index| peg(index as f64)))?;
        for (index, (_, own)) in groups.iter().enumerate() {
            let thin = |path| PathElement::new(points(path), colour_of(index).mix(0.25));
            plot.draw_series(own.iter().filter(|_| own.len() <= MAX_THIN_LINES).map(thin))?;
        }
        for (index, (_, own)) in groups
            .iter()
            .enumerate()
            .filter(|(_, own)| !own.1.is_empty())
        {
            let mean = points(&paths::mean(own));
            let style = colour_of(index).stroke_width(3);
            plot.draw_series([PathElement::new(mean, style)])?;
            plot.draw_series([Circle::new(mean[0], 5, style)])?;
        }
        if groups.len() > 1 {
            let names = groups.iter().map(|&(name, _)| name);
            draw_legend(area, LEGEND_LEFT, names.zip((0..).map(colour_of)))?;
        }
        Ok(())
    })
}
