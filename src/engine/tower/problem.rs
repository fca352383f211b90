//! A start and a goal under some rules, and the shortest way between them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    BoardError, Capacities, Distances, Move, Peg, PegCount, Rules, Search, State, formula, search,
};
use crate::base::english::counted;

/// Two boards of one puzzle, with a way from one to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Problem {
    start: State,
    goal: State,
    #[serde(skip_serializing_if = "Rules::is_classic")]
    rules: Rules,
}

/// A problem as a file has it.
#[derive(Deserialize)]
struct Unchecked {
    start: State,
    goal: State,
    #[serde(default)]
    rules: Rules,
}

/// Why two boards make no problem.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ProblemError {
    #[error("{0} {1}")]
    Start(State, BoardError),
    #[error("{0} {1}")]
    Goal(State, BoardError),
    #[error(
        "{start} has {}, but {goal} has {}",
        counted(start.pieces().into(), start.puzzle().noun()),
        goal.pieces()
    )]
    PieceCounts { start: State, goal: State },
    #[error("{goal} cannot be reached from {start}{}", rules.qualifier())]
    Unreachable {
        start: State,
        goal: State,
        rules: Rules,
    },
}

impl TryFrom<Unchecked> for Problem {
    type Error = ProblemError;

    fn try_from(Unchecked { start, goal, rules }: Unchecked) -> Result<Problem, ProblemError> {
        Problem::new(rules, start, goal)
    }
}

impl Problem {
    pub fn new(rules: Rules, start: State, goal: State) -> Result<Problem, ProblemError> {
        let misfit = |state| rules.check(state).err();
        if let Some(cause) = misfit(start) {
            return Err(ProblemError::Start(start, cause));
        }
        if let Some(cause) = misfit(goal) {
            return Err(ProblemError::Goal(goal, cause));
        }
        if start.pieces() != goal.pieces() {
            return Err(ProblemError::PieceCounts { start, goal });
        }
        // Hanoi always has a way, and its search may be long.
        if matches!(rules, Rules::London(_)) && rules.distances_to(goal).of(start).is_none() {
            return Err(ProblemError::Unreachable { start, goal, rules });
        }
        Ok(Problem { start, goal, rules })
    }

    /// A tower from the first of three pegs to the second.
    pub fn classic(disks: u8) -> Problem {
        Problem::tower(PegCount::THREE, disks)
    }

    /// The same on any pegs. The disks are clamped to the limits.
    pub fn tower(pegs: PegCount, disks: u8) -> Problem {
        let rules = Rules::Hanoi(pegs);
        let disks = disks.min(*rules.piece_counts().end());
        Problem {
            start: State::tower(disks, Peg::A),
            goal: State::tower(disks, Peg::B),
            rules,
        }
    }

    /// One that shows what the puzzle is like: Hanoi's tower, or a long one of London. `None` if so
    /// many pieces make no problem.
    pub fn example(rules: Rules, pieces: u8) -> Option<Problem> {
        if !rules.piece_counts().contains(&pieces) {
            return None;
        }
        match rules {
            Rules::Hanoi(pegs) => Some(Problem::tower(pegs, pieces)),
            Rules::London(capacities) => {
                let start = filled_from_the_left(capacities, pieces)?;
                let search = Search::towards(rules, start);
                let (farthest, _) = search.counts().pop_last()?;
                let goal = search.board_at(farthest, 0)?;
                Some(Problem { start, goal, rules })
            }
        }
    }

    pub fn rules(self) -> Rules {
        self.rules
    }

    pub fn start(self) -> State {
        self.start
    }

    pub fn goal(self) -> State {
        self.goal
    }

    pub fn pieces(self) -> u8 {
        self.start.pieces()
    }

    /// The start and the goal, as in `AAA_BBB`.
    pub fn default_name(self) -> String {
        format!("{}_{}", self.start, self.goal)
    }

    pub fn distances(self) -> Distances {
        self.rules.distances_to(self.goal)
    }

    /// Makes every search that playing and scoring it need. They last as long as the result is held.
    pub fn prepare(self) -> Distances {
        let distances = self.distances();
        if distances.search.is_some() {
            self.structure();
        }
        distances
    }

    /// The fewest moves that solve it.
    pub fn minimum(self) -> u32 {
        let from_start = || self.distance_from(self.start);
        if self.rules.is_classic() {
            return from_start();
        }
        search::minimum(self, from_start)
    }

    /// The fewest moves from `state` to the goal. A board that no moves lead to, which only a damaged
    /// log can name, is as far as can be.
    pub fn distance_from(self, state: State) -> u32 {
        self.distances().of(state).unwrap_or(u32::MAX)
    }

    /// A move that brings `state` closer to the goal, and the board after it.
    pub fn best_move(self, state: State) -> Option<(Move, State)> {
        self.distances().best_moves(state).next()
    }

    /// A shortest solution: each move with the board after it.
    pub fn path(self) -> impl Iterator<Item = (Move, State)> {
        let first = self.best_move(self.start);
        std::iter::successors(first, move |&(_, state)| self.best_move(state))
    }

    /// How many nested subgoals the recursive strategy sets before it reaches a disk that can move.
    /// Only Hanoi on three pegs has that strategy.
    pub fn subgoal_depth(self, state: State) -> Option<u32> {
        let has_strategy = self.rules.is_classic();
        has_strategy.then(|| formula::subgoal_depth(state.pegs(), self.goal.pegs()))
    }
}

fn filled_from_the_left(capacities: Capacities, count: u8) -> Option<State> {
    let mut balls = 1..=count;
    let stack = |&capacity: &u8| balls.by_ref().take(capacity.into()).collect();
    let stacks: Vec<Vec<u8>> = capacities.each().iter().map(stack).collect();
    State::of_balls(&stacks).ok().filter(|_| balls.is_empty())
}

/// "AAA to BBB on 4 pegs".
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} to {}{}",
            self.start,
            self.goal,
            self.rules.qualifier()
        )
    }
}
