//! Finds a problem's structure in one walk along all its shortest paths.

use std::collections::BTreeMap;
use std::mem;

use super::{Distances, Problem, Puzzle, State, Structure};

/// The shortest paths from the start to one board.
#[derive(Clone, Copy)]
struct Paths {
    count: u64,
    fewest_conflicts: u32,
}

/// The boards on shortest paths that lie equally far from the start.
type Layer = BTreeMap<State, Paths>;

impl Problem {
    /// Measures what makes the problem hard, apart from the length of its solution.
    pub fn structure(self) -> Structure {
        let distances = self.distances();
        let walk = || self.walk(&distances, |_, _| {});
        match &distances.search {
            Some(search) => search.structure(self.start(), walk),
            None => walk(),
        }
    }

    /// Runs every search that playing and scoring the problem will need. The searches stay in
    /// memory as long as the result is held.
    pub(crate) fn prepare(self) -> Distances {
        let distances = self.distances();
        if distances.search.is_some() {
            self.structure();
        }
        distances
    }

    /// The board before and after each move of every shortest path.
    pub(crate) fn shortest_steps(self) -> Vec<(State, State)> {
        let mut steps = Vec::new();
        self.walk(&self.distances(), |from, to| steps.push((from, to)));
        steps
    }

    /// Walks along all shortest paths at once, and calls `on_step` with the boards before and after
    /// each move.
    fn walk(self, distances: &Distances, mut on_step: impl FnMut(State, State)) -> Structure {
        let at_start = Paths {
            count: 1,
            fewest_conflicts: 0,
        };
        let key_piece = self.key_piece();
        let mut subgoal = None;
        let mut layer = Layer::from([(self.start(), at_start)]);
        while !layer.contains_key(&self.goal()) {
            for (state, paths) in mem::take(&mut layer) {
                self.extend_paths(state, paths, distances, &mut layer, &mut on_step);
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

    fn extend_paths(
        self,
        state: State,
        paths: Paths,
        distances: &Distances,
        next_layer: &mut Layer,
        on_step: &mut impl FnMut(State, State),
    ) {
        for (step, next) in distances.best_moves(state) {
            on_step(state, next);
            let is_conflict = self.is_home(step.piece, state);
            let conflicts = paths.fewest_conflicts + u32::from(is_conflict);
            let known = next_layer.entry(next).or_insert(Paths {
                count: 0,
                fewest_conflicts: conflicts,
            });
            known.count = known.count.saturating_add(paths.count);
            known.fewest_conflicts = known.fewest_conflicts.min(conflicts);
        }
    }

    fn first_with_home(self, piece: u8, layer: &Layer) -> Option<State> {
        let with_it_home = layer.keys().filter(|&&state| self.is_home(piece, state));
        with_it_home.copied().min_by_key(State::to_string)
    }

    /// Whether a piece of this board is where the goal has it.
    pub(crate) fn is_home(self, piece: u8, state: State) -> bool {
        self.rules().is_home(piece, state, self.goal())
    }

    /// The misplaced piece that all the others must wait for: the largest disk, or the ball that
    /// the goal has lowest and furthest left.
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
