//! The rows and columns of regions.csv.

use crate::base::time::Micros;
use crate::engine::measure::column::{Column, columns};
use crate::engine::session::event::{Bounds, Region};

/// A time for which a region stayed in one place. It counts from the trial's onset.
#[derive(Clone, Copy, Debug)]
pub struct RegionScore {
    pub(super) region: Region,
    pub(super) from: Micros,
    pub(super) to: Micros,
    pub(super) bounds: Bounds,
}

/// The columns of regions.csv that are about the region.
pub const COLUMNS: &[Column<RegionScore>] = columns! { row =>
    /// A peg with room for its widest disk, or a plate; a disk or ball, numbered as in moves.csv, while
    /// it is neither dragged nor gliding; the framed picture of the goal, the subgoal or a counting
    /// trial's start; or the counters.
    region: Category(Region::NAMES) = row.region.name();

    /// From the trial's onset until the frame that showed the region here was drawn.
    from_ms: Milliseconds = row.from;

    /// From the trial's onset until a frame without it was drawn, or the trial ended.
    to_ms: Milliseconds = row.to;

    /// The monitor's pixels from the window's left edge to the region's.
    x: Integer = row.bounds[0];

    /// The monitor's pixels from the window's top edge to the region's.
    y: Integer = row.bounds[1];

    /// The region's width, in the monitor's pixels.
    width: Integer = row.bounds[2];

    /// The region's height, in the monitor's pixels.
    height: Integer = row.bounds[3];
};
