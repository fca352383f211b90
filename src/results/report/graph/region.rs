//! A triangle of the state graph of Hanoi on three pegs, and where its states lie in the picture.

use std::collections::BTreeSet;

use super::Edge;
use super::arrangement::{Arrangement, Point};
use crate::engine::tower::{Peg, Rules, State};

/// Finer triangles than this many disks give cannot be seen.
pub const MAX_OUTLINED_DISKS: u8 = 5;

// The triangle's place in the picture, in pixels.
const SIDE: f64 = 350.0;
const LEFT: f64 = 45.0;
const TOP: f64 = 36.0;
const HEIGHT: f64 = 408.0;
/// Only the triangle's bottom row lies lower than this.
const ABOVE_BOTTOM_ROW: f64 = 335.0;

// Only a small triangle with short names has room to name every state.
const MAX_DISKS_TO_NAME_ALL: u8 = 3;
const MAX_LETTERS_TO_NAME_ALL: u8 = 5;

/// Those of pegs A, B and C, in a triangle whose side is 1.
const CORNERS: [Point; 3] = [
    Point { x: 0.5, y: 0.0 },
    Point { x: 0.0, y: 0.866 },
    Point { x: 1.0, y: 0.866 },
];

/// The states that differ from `around` only in the smallest `disks`.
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

    /// The state with all the small disks on one peg.
    pub fn corner(self, peg: Peg) -> State {
        self.state_with(|_| peg)
    }

    pub fn states(self) -> impl Iterator<Item = State> {
        Rules::CLASSIC
            .states(self.disks)
            .map(move |small| self.state_with(|disk| peg_of(small, disk)))
    }

    /// The state whose small disks are on the pegs given for them.
    fn state_with(self, peg_of_small: impl Fn(u8) -> Peg) -> State {
        State::from_fn(self.around.pieces(), |disk| {
            if disk <= self.disks {
                peg_of_small(disk)
            } else {
                peg_of(self.around, disk)
            }
        })
    }

    /// The largest disk picks a third of the triangle, and each smaller one a third of that. Inside
    /// a third the other two corners change places, which is what puts neighbouring states side by
    /// side.
    fn point(self, state: State) -> Point {
        let mut corners = CORNERS;
        let mut x = 0.0;
        let mut y = 0.0;
        for &peg in state.pegs()[..self.disks.into()].iter().rev() {
            let peg = peg as usize;
            x = 2.0 * x + corners[peg].x;
            y = 2.0 * y + corners[peg].y;
            corners.swap((peg + 1) % 3, (peg + 2) % 3);
        }
        Point {
            x: LEFT + x * self.edge_length(),
            y: TOP + y * self.edge_length(),
        }
    }
}

impl Arrangement for Region {
    fn height(&self) -> f64 {
        HEIGHT
    }

    fn place(&self, state: State) -> Option<Point> {
        self.holds(state).then(|| self.point(state))
    }

    /// The corners, and all the others where there is room.
    fn named(&self) -> BTreeSet<State> {
        let corners = Rules::CLASSIC.pegs().iter().map(|&peg| self.corner(peg));
        let mut named: BTreeSet<State> = corners.collect();
        if self.disks <= MAX_DISKS_TO_NAME_ALL && self.around.pieces() <= MAX_LETTERS_TO_NAME_ALL {
            named.extend(self.states());
        }
        named
    }

    fn dots(&self) -> Vec<Point> {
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

    /// Where the lines would be too fine, the smallest disks
    /// move as one with the smallest that is outlined.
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

/// The peg of a disk that the state is known to have. Disks are numbered from 1.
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
            let places: BTreeSet<String> = Rules::CLASSIC
                .states(disks)
                .map(|state| format!("{:.1?}", region.point(state)))
                .collect();
            assert_eq!(places.len(), 3usize.pow(disks.into()));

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
