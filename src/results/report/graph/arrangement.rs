//! What a drawing needs to know of where a graph's boards lie. Lengths are in pixels.

use std::collections::BTreeSet;

use super::Edge;
use crate::engine::tower::State;

pub const WIDTH: f64 = 440.0;

/// A place in the picture, from its top left.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// One way to lay out a state graph, or a part of one.
pub trait Arrangement {
    /// Of the whole picture, with room for the legend.
    fn height(&self) -> f64;

    /// About how far apart neighbouring boards are at the least.
    fn edge_length(&self) -> f64;

    /// `None` for a board that is not drawn.
    fn place(&self, state: State) -> Option<Point>;

    /// The lines of the graph itself, each once.
    fn outline(&self) -> Vec<Edge>;

    /// The boards that have room for their names.
    fn named(&self) -> BTreeSet<State>;

    /// The boards that need a mark, because lines cross where there is none.
    fn dots(&self) -> Vec<Point>;

    /// Such a board has its name underneath.
    fn is_in_last_row(&self, state: State) -> bool;

    /// A straight line within a row would pass through other boards, so there it is bent.
    fn has_rows(&self) -> bool;
}
