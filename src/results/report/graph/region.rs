//! Lays out the state graph of Hanoi on three pegs, or a part of that graph, as a Sierpinski
//! triangle.

use std::collections::BTreeSet;

use super::Edge;
use super::arrangement::{Arrangement, Position};
use crate::engine::tower::{Peg, Rules, State};

/// The graph's grey lines are drawn for at most this many disks. More disks would give triangles
/// that are too small to see.
pub const MAX_OUTLINED_DISKS: u8 = 5;

// The size and position of the triangle in the picture, in pixels.
const SIDE: f64 = 350.0;
const LEFT: f64 = 45.0;
const TOP: f64 = 36.0;
const HEIGHT: f64 = 408.0;
/// A y position just above the triangle's bottom row of boards.
const ABOVE_BOTTOM_ROW: f64 = 335.0;

// Every board is named only if the triangle is small and the names are short.
const MAX_DISKS_TO_NAME_ALL: u8 = 3;
const MAX_LETTERS_TO_NAME_ALL: u8 = 5;

/// The corners that belong to pegs A, B and C, in a triangle whose sides have length 1.
const CORNERS: [Position; 3] = [
    Position { x: 0.5, y: 0.0 },
    Position { x: 0.0, y: 0.866 },
    Position { x: 1.0, y: 0.866 },
];

/// A triangle of the state graph: the boards that differ from `around` only in where the smallest
/// `disks` disks are.
#[derive(Clone, Copy)]
pub struct Region {
    pub around: State,
    pub disks: u8,
}

impl Region {
    pub fn holds(self, state: State) -> bool {
        let small_disks = usize::from(self.disks);
        state.pegs()[small_disks..] == self.around.pegs()[small_disks..]
    }

    /// Returns the board at one corner of the triangle, which has all the small disks on `peg`.
    pub fn corner(self, peg: Peg) -> State {
        self.state_with(|_| peg)
    }

    pub fn states(self) -> impl Iterator<Item = State> {
        Rules::CLASSIC
            .states(self.disks)
            .map(move |small| self.state_with(|disk| peg_of(small, disk)))
    }

    /// Returns the board of this triangle in which each small disk is on the peg that
    /// `peg_of_small` gives for it.
    fn state_with(self, peg_of_small: impl Fn(u8) -> Peg) -> State {
        State::from_fn(self.around.pieces(), |disk| {
            if disk <= self.disks {
                peg_of_small(disk)
            } else {
                peg_of(self.around, disk)
            }
        })
    }

    /// Returns a board's position. The largest disk's peg selects one of three smaller triangles,
    /// and each smaller disk selects one of three inside that. In each smaller triangle the other
    /// two corners change places, which puts boards that are one move apart side by side.
    fn point(self, state: State) -> Position {
        let mut corners = CORNERS;
        let mut x = 0.0;
        let mut y = 0.0;
        for &peg in state.pegs()[..self.disks.into()].iter().rev() {
            let peg = peg as usize;
            x = 2.0 * x + corners[peg].x;
            y = 2.0 * y + corners[peg].y;
            corners.swap((peg + 1) % 3, (peg + 2) % 3);
        }
        Position {
            x: LEFT + x * self.edge_length(),
            y: TOP + y * self.edge_length(),
        }
    }
}

impl Arrangement for Region {
    fn height(&self) -> f64 {
        HEIGHT
    }

    fn position(&self, state: State) -> Option<Position> {
        self.holds(state).then(|| self.point(state))
    }

    /// Names the three corners, and also every other board if there is room.
    fn named(&self) -> BTreeSet<State> {
        let corners = Rules::CLASSIC.pegs().iter().map(|&peg| self.corner(peg));
        let mut named: BTreeSet<State> = corners.collect();
        if self.disks <= MAX_DISKS_TO_NAME_ALL && self.around.pieces() <= MAX_LETTERS_TO_NAME_ALL {
            named.extend(self.states());
        }
        named
    }

    fn dots(&self) -> Vec<Position> {
        vec![]
    }

    fn is_in_last_row(&self, state: State) -> bool {
        self.point(state).y > ABOVE_BOTTOM_ROW
    }

    fn has_rows(&self) -> bool {
        false
    }

    fn edge_length(&self) -> f64 {
        let edges_per_side = (1 << self.disks) - 1;
        SIDE / f64::from(edges_per_side)
    }

    /// If the lines would be too fine to see, the smallest disks are hidden: they move together
    /// with the smallest disk that is still drawn.
    fn outline(&self) -> Vec<Edge> {
        let hidden = self.disks.saturating_sub(MAX_OUTLINED_DISKS);
        let with_hidden_disks = |outlined: State| {
            self.state_with(|disk| peg_of(outlined, disk.saturating_sub(hidden).max(1)))
        };
        let mut edges = Vec::new();
        for from in Rules::CLASSIC.states(self.disks - hidden) {
            for (_, to) in Rules::CLASSIC.neighbours(from) {
                if from < to {
                    edges.push(Edge {
                        from: with_hidden_disks(from),
                        to: with_hidden_disks(to),
                    });
                }
            }
        }
        edges
    }
}

/// Returns the peg that a disk is on. Disks are numbered from 1, and the board must have this disk.
fn peg_of(state: State, disk: u8) -> Peg {
    state.pegs()[usize::from(disk) - 1]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_state_has_its_own_place_one_edge_from_each_neighbour() {
        for disks in 1..=6 {
            let region = Region {
                around: State::tower(disks, Peg::A),
                disks,
            };
            let positions: BTreeSet<String> = Rules::CLASSIC
                .states(disks)
                .map(|state| format!("{:.1?}", region.point(state)))
                .collect();
            assert_eq!(positions.len(), 3usize.pow(disks.into()));

            for state in Rules::CLASSIC.states(disks) {
                for (_, next) in Rules::CLASSIC.neighbours(state) {
                    let here = region.point(state);
                    let there = region.point(next);
                    let pixels = (here.x - there.x).hypot(here.y - there.y);
                    let edges = pixels / region.edge_length();
                    assert!((edges - 1.0).abs() < 0.01, "{state} {next}");
                }
            }
        }
    }
}
