//! The exact distance to a goal: by the formula on three pegs of Hanoi, and else by a search.

use std::sync::Arc;

use super::{Move, Rules, Search, State, formula};

/// Tells how far any board is from one goal. Once it exists, that takes no search.
#[derive(Clone)]
pub struct Distances {
    rules: Rules,
    goal: State,
    pub(super) search: Option<Arc<Search>>,
}

impl Rules {
    /// The goal must be one of the puzzle's boards.
    pub fn distances_to(self, goal: State) -> Distances {
        Distances {
            rules: self,
            goal,
            search: (!self.is_classic()).then(|| Search::towards(self, goal)),
        }
    }
}

impl Distances {
    /// `None` for a board of another puzzle, and where no moves lead to the goal, as on London's
    /// tightest pegs.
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
