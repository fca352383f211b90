//! The interface between the layout of a state graph and the code that draws it. Lengths are in
//! pixels.

use std::collections::BTreeSet;

use super::Edge;
use crate::engine::tower::State;

pub const WIDTH: f64 = 440.0;

/// A position in the picture, measured from its top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

/// One way to lay out a state graph, or a part of one.
pub trait Arrangement {
    /// The height of the whole picture, including room for the legend.
    fn height(&self) -> f64;

    /// Roughly the shortest distance between two neighbouring boards.
    fn edge_length(&self) -> f64;

    /// Returns a board's position, or `None` if the board is not drawn.
    fn position(&self, state: State) -> Option<Position>;

    /// The grey lines of the graph itself. Each pair of neighbouring boards is listed once.
    fn outline(&self) -> Vec<Edge>;

    /// The boards that have enough room around them to be labelled with their names.
    fn named(&self) -> BTreeSet<State>;

    /// The positions at which to draw a dot for a board. A layout needs dots if its lines also
    /// cross where there is no board.
    fn dots(&self) -> Vec<Position>;

    /// Whether a board is in the bottom row, where its name goes under it instead of above.
    fn is_in_last_row(&self, state: State) -> bool;

    /// Whether the boards are laid out in rows. A line between two boards of one row is then
    /// curved, because a straight line would pass through the boards between them.
    fn has_rows(&self) -> bool;
}
