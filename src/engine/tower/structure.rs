//! What all the shortest paths of a problem show, found in one walk along them.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::{Distances, Problem, Puzzle, State};

/// What makes a problem hard, beside its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Structure {
    pub shortest_paths: u64,
    /// The fewest moves of any shortest path that take a piece from where the goal has it.
    pub goal_conflicts: u32,
    /// The first board on a shortest path that has the key piece home. Of several, it is the first
    /// in the alphabet.
    pub subgoal: State,
}

/// The shortest paths from the start to one board.
#[derive(Clone, Copy)]
struct Ways {
    count: u64,
    fewest_conflicts: u32,
}

/// The boards on shortest paths that lie equally far from the start.
type Layer = BTreeMap<State, Ways>;

impl Problem {
    pub fn structure(self) -> Structure {
        let distances = self.distances();
        let walk = || self.walk(&distances);
        match &distances.search {
            Some(search) => search.structure(self.start(), walk),
            None => walk(),
        }
    }

    /// The board before and after each move of every shortest path.
    pub fn shortest_steps(self) -> Vec<(State, State)> {
        let distances = self.distances();
        let mut steps = Vec::new();
        let mut boards = BTreeSet::from([self.start()]);
        while !boards.is_empty() {
            for from in mem::take(&mut boards) {
                for (_, to) in distances.best_moves(from) {
                    steps.push((from, to));
                    boards.insert(to);
                }
            }
        }
        steps
    }

    fn walk(self, distances: &Distances) -> Structure {
        let at_start = Ways {
            count: 1,
            fewest_conflicts: 0,
        };
        let key_piece = self.key_piece();
        let mut subgoal = None;
        let mut layer = Layer::from([(self.start(), at_start)]);
        while !layer.contains_key(&self.goal()) {
            for (state, ways) in mem::take(&mut layer) {
                self.step_on(state, ways, distances, &mut layer);
            }
            subgoal = subgoal.or_else(|| self.first_with_home(key_piece?, &layer));
        }
        let at_goal = layer[&self.goal()];
        Structure {
            shortest_paths: at_goal.count,
            goal_conflicts: at_goal.fewest_conflicts,
            subgoal: subgoal.unwrap_or(self.goal()),
        }
    }

    fn step_on(self, state: State, ways: Ways, distances: &Distances, next_layer: &mut Layer) {
        for (step, next) in distances.best_moves(state) {
            let is_conflict = self.is_home(step.piece, state);
            let conflicts = ways.fewest_conflicts + u32::from(is_conflict);
            let known = next_layer.entry(next).or_insert(Ways {
                count: 0,
                fewest_conflicts: conflicts,
            });
            known.count = known.count.saturating_add(ways.count);
            known.fewest_conflicts = known.fewest_conflicts.min(conflicts);
        }
    }

    fn first_with_home(self, piece: u8, layer: &Layer) -> Option<State> {
        let with_it_home = layer.keys().filter(|&&state| self.is_home(piece, state));
        with_it_home.copied().min_by_key(State::to_string)
    }

    /// Whether a piece of this board is where the goal has it.
    pub fn is_home(self, piece: u8, state: State) -> bool {
        self.rules().is_home(piece, state, self.goal())
    }

    /// Of the pieces that are out of place, the one that the others must wait for: the largest disk,
    /// or the ball that the goal has lowest and furthest left.
    fn key_piece(self) -> Option<u8> {
        let goal = self.goal();
        let misplaced = (1..=self.pieces()).filter(|&piece| !self.is_home(piece, self.start()));
        match self.rules().puzzle() {
            Puzzle::Hanoi => misplaced.max(),
            Puzzle::London => {
                misplaced.min_by_key(|&ball| (goal.level_of(ball), goal.peg_of(ball)))
            }
        }
    }
}
