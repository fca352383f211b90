//! How much of a goal a board already matches, and how far it is from matching more.

use std::iter;
use std::sync::Arc;

use super::{Peg, Problem, Puzzle, Search, State};

impl State {
    /// How many pieces need never move again. In London they are the balls that match the goal from
    /// the bottom of their peg. In Hanoi they are the largest disks, counted downwards for as long as
    /// each is on its goal peg.
    pub(crate) fn settled(&self, goal: &State) -> u8 {
        let count = match self.puzzle() {
            Puzzle::Hanoi => {
                let pegs = self.pegs().iter().zip(goal.pegs()).rev();
                pegs.take_while(|(here, there)| here == there).count()
            }
            Puzzle::London => {
                let balls = 1..=self.pieces();
                balls.filter(|&ball| self.lies_as_in(goal, ball)).count()
            }
        };
        count as u8
    }

    /// How deeply the misplaced pieces bury each other. On each peg, every pair counts among the
    /// pieces above the part that matches the goal from the bottom.
    pub(crate) fn buried(&self, goal: &State) -> u32 {
        let pairs_on = |&peg: &Peg| {
            let top = self.top(peg).into_iter();
            let downwards = top.flat_map(|top| iter::once(top).chain(self.under(top)));
            let misplaced = downwards.take_while(|&piece| !self.lies_as_in(goal, piece));
            (0..misplaced.count() as u32).sum::<u32>()
        };
        Peg::ALL.iter().map(pairs_on).sum()
    }

    /// Whether a piece is on the same peg as in the goal, with the same pieces under it.
    fn lies_as_in(&self, goal: &State, piece: u8) -> bool {
        self.peg_of(piece) == goal.peg_of(piece) && self.under(piece).eq(goal.under(piece))
    }
}

/// Tells how far a board is from the nearest that has more pieces settled than a given board.
pub struct SettlingDistances {
    search: Arc<Search>,
    /// In Hanoi, how many disks are not settled. The settled ones are in nobody's way, so the search
    /// leaves them out, and one search serves every goal that has the next disk on the same peg.
    unsettled_disks: Option<u8>,
}

impl Problem {
    /// The distances to the boards that have more pieces settled than `state`, which must not be the
    /// goal.
    pub(crate) fn settling_distances(self, state: State) -> SettlingDistances {
        let (rules, goal) = (self.rules(), self.goal());
        let settled = state.settled(&goal);
        match rules.puzzle() {
            Puzzle::London => SettlingDistances {
                search: Search::towards_settled(rules, goal, settled + 1),
                unsettled_disks: None,
            },
            Puzzle::Hanoi => {
                let disks = state.pieces() - settled;
                let tower = State::tower(disks, goal.pegs()[usize::from(disks) - 1]);
                SettlingDistances {
                    search: Search::towards_settled(rules, tower, 1),
                    unsettled_disks: Some(disks),
                }
            }
        }
    }
}

impl SettlingDistances {
    /// The fewest moves that settle another piece. In Hanoi, moving a settled disk changes nothing
    /// here, although it would have to be moved back.
    pub fn of(&self, state: State) -> Option<u32> {
        let without_settled =
            |disks| State::from_fn(disks, |disk| state.pegs()[usize::from(disk) - 1]);
        self.search
            .distance(&self.unsettled_disks.map_or(state, without_settled))
    }
}
