//! Draws participants' paths on a puzzle's state graph, in which each board is a node and each
//! legal move an edge. The graph of Hanoi on three pegs is drawn as a Sierpinski triangle, and any
//! other in rows.

mod arrangement;
mod drawing;
mod layers;
mod region;

use std::collections::{BTreeMap, BTreeSet};

use arrangement::Arrangement;
use layers::Layers;
use maud::{Markup, html};
use region::{MAX_OUTLINED_DISKS, Region};

use super::markup::figure;
use crate::base::english::counted;
use crate::engine::measure::MoveScore;
use crate::engine::tower::{Peg, Problem, State};

/// In the triangle of a problem with more disks than this, single moves are too small to see.
const MAX_LEGIBLE_DISKS: u8 = MAX_OUTLINED_DISKS + 1;
const CLOSE_UP_DISKS: u8 = 4;

/// A legal move, given by the boards before and after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: State,
    pub to: State,
}

/// The moves and violations that were made in any number of trials of one problem.
pub struct Paths {
    problem: Problem,
    /// How often each move was made.
    uses: BTreeMap<Edge, usize>,
    /// The boards on which a rule was broken.
    violations: BTreeSet<State>,
}

impl Paths {
    pub fn of(problem: Problem, attempts: &[MoveScore]) -> Paths {
        let mut paths = Paths {
            problem,
            uses: BTreeMap::new(),
            violations: BTreeSet::new(),
        };
        paths.add(attempts);
        paths
    }

    pub fn add(&mut self, attempts: &[MoveScore]) {
        for scored in attempts {
            if scored.is_legal() {
                let edge = Edge {
                    from: scored.before,
                    to: scored.attempt.state,
                };
                *self.uses.entry(edge).or_default() += 1;
            } else if scored.is_violation() {
                self.violations.insert(scored.before);
            }
        }
    }

    /// The moves that came no closer to the goal, and how often each was made.
    pub fn wrong_moves(&self) -> impl Iterator<Item = (Edge, usize)> {
        self.uses
            .iter()
            .map(|(&edge, &count)| (edge, count))
            .filter(|&(edge, _)| self.is_wrong(edge))
    }

    /// Returns how many moves were made from a board, in any direction.
    pub fn moves_from(&self, from: State) -> usize {
        let neighbours = self.problem.rules().neighbours(from);
        neighbours
            .filter_map(|(_, to)| self.uses.get(&Edge { from, to }))
            .sum()
    }

    pub fn figures(&self, caption: &str) -> Markup {
        if self.problem.rules().is_classic() {
            self.triangles(caption)
        } else {
            self.rows(caption)
        }
    }

    fn rows(&self, caption: &str) -> Markup {
        let layers = Layers::of(self);
        let is_drawn = |edge: &Edge| {
            layers
                .position(edge.from)
                .and(layers.position(edge.to))
                .is_some()
        };
        let drawn = self.uses.iter().filter(|(edge, _)| is_drawn(edge));
        let drawn: usize = drawn.map(|(_, count)| count).sum();
        let made: usize = self.uses.values().sum();
        let caption = html! {
            (caption)
            @if !layers.is_whole {
                " The graph is too large to draw whole. The part that is drawn shows " (drawn)
                " of the " (counted(made, "move")) " made."
            }
        };
        html! { div { (figure(drawing::svg(self, &layers), caption)) } }
    }

    /// Draws the whole triangle, and also a close-up if its single moves are too small to see.
    fn triangles(&self, caption: &str) -> Markup {
        const CLOSE_UP_CAPTION: &str = "Close-up of the part with the most wrong moves.";
        html! {
            div {
                (figure(drawing::svg(self, &self.whole()), caption))
                @if let Some(region) = self.close_up() {
                    (figure(drawing::svg(self, &region), CLOSE_UP_CAPTION))
                }
            }
        }
    }

    fn is_wrong(&self, edge: Edge) -> bool {
        self.problem.distance_from(edge.to) >= self.problem.distance_from(edge.from)
    }

    /// Returns the smallest triangle that holds the start, the goal and every board that was
    /// visited. Large disks that never moved therefore take up no room.
    fn whole(&self) -> Region {
        let mut region = Region {
            around: self.problem.start(),
            disks: 1,
        };
        let visited = self.uses.keys().map(|edge| edge.to);
        for state in visited.chain([self.problem.goal()]) {
            while !region.holds(state) {
                region.disks += 1;
            }
        }
        region
    }

    /// Returns the small triangle in which the most wrong moves were made. It is `None` if the
    /// whole triangle already shows single moves, or if no move was wrong.
    fn close_up(&self) -> Option<Region> {
        if self.whole().disks <= MAX_LEGIBLE_DISKS {
            return None;
        }
        let triangle_around = |around| Region {
            around,
            disks: CLOSE_UP_DISKS,
        };
        // Each small triangle is identified by the board at its top corner.
        let mut wrong_by_corner = BTreeMap::<State, usize>::new();
        for (edge, count) in self.wrong_moves() {
            let corner = triangle_around(edge.from).corner(Peg::A);
            *wrong_by_corner.entry(corner).or_default() += count;
        }
        let (corner, _) = wrong_by_corner
            .into_iter()
            .max_by_key(|&(_, count)| count)?;
        Some(triangle_around(corner))
    }
}
