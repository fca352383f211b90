//! The exact distance to a goal. Hanoi on three pegs uses a formula, and every other puzzle a
//! search.

use std::sync::Arc;

use super::{Move, Rules, Search, State, formula};

/// Tells how far any board is from one goal. Any search is run when this value is made, so asking
/// is fast.
#[derive(Clone)]
pub struct Distances {
    rules: Rules,
    goal: State,
    pub(super) search: Option<Arc<Search>>,
}

impl Rules {
    /// The distances to a goal, which these rules must allow.
    pub(crate) fn distances_to(self, goal: State) -> Distances {
        Distances {
            rules: self,
            goal,
            search: (!self.is_classic()).then(|| Search::towards(self, goal)),
        }
    }
}

impl Distances {
    /// The fewest moves from a board to the goal. `None` for a board of another puzzle, and where
    /// no moves lead to the goal, as in London when the pegs have little spare room.
    pub fn of(&self, state: State) -> Option<u32> {
        if state.pieces() != self.goal.pieces() || self.rules.check(state).is_err() {
            return None;
        }
        match &self.search {
            Some(search) => search.distance(&state),
            None => Some(formula::distance(state.pegs(), self.goal.pegs())),
        }
    }

    /// Each move that brings the goal closer, with the board after it.
    pub fn best_moves(&self, state: State) -> impl Iterator<Item = (Move, State)> {
        let distance = self.of(state);
        let neighbours = self.rules.neighbours(state);
        neighbours.filter(move |&(_, next)| self.of(next) < distance)
    }
}
