//! A start and a goal under some rules, and the shortest way between them.

use std::collections::HashMap;
use std::fmt;
use std::sync::{LazyLock, Mutex};

use serde::{Deserialize, Serialize};

use super::{
    BoardError, Capacities, Distances, Move, Peg, PegCount, Rules, Search, State, formula,
};
use crate::base::english::counted;
use crate::base::sync::lock;

/// The minimum of every problem that has needed a search. The minima are kept after the searches'
/// tables are dropped, because a report asks about more problems than there is room for tables.
static MINIMA: LazyLock<Mutex<HashMap<Problem, u32>>> = LazyLock::new(Mutex::default);

/// A start and a goal under some rules. The goal can always be reached from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Problem {
    start: State,
    goal: State,
    #[serde(skip_serializing_if = "Rules::is_classic")]
    rules: Rules,
}

/// A problem as it is read from a file, before its boards have been checked.
#[derive(Deserialize)]
struct Unchecked {
    start: State,
    goal: State,
    #[serde(default)]
    rules: Rules,
}

/// Why a start and a goal do not make a problem.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The rules do not allow the start.
    #[error("{0} {1}")]
    Start(State, BoardError),
    /// The rules do not allow the goal.
    #[error("{0} {1}")]
    Goal(State, BoardError),
    /// The start and the goal have different numbers of pieces.
    #[error(
        "{start} has {}, but {goal} has {}",
        counted(start.pieces().into(), start.puzzle().noun()),
        goal.pieces()
    )]
    PieceCounts {
        /// The start.
        start: State,
        /// The goal.
        goal: State,
    },
    /// No sequence of moves leads to the goal. This can happen only in London, when the pegs have
    /// little spare room.
    #[error("{goal} cannot be reached from {start}{}", rules.qualifier())]
    Unreachable {
        /// The start.
        start: State,
        /// The goal.
        goal: State,
        /// The rules under which no moves lead there.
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
    /// Checks that the rules allow both boards, and that the goal can be reached from the start.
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
        // Every problem of Hanoi can be solved, so its search, which may be slow, is not needed
        // here.
        if matches!(rules, Rules::London(_)) && rules.distances_to(goal).of(start).is_none() {
            return Err(ProblemError::Unreachable { start, goal, rules });
        }
        Ok(Problem { start, goal, rules })
    }

    /// The problem of moving a whole tower from the first of three pegs to the second.
    pub(crate) fn classic(disks: u8) -> Problem {
        Problem::tower(PegCount::THREE, disks)
    }

    /// The problem of moving a whole tower from the first peg to the second. The number of disks is
    /// clamped to the allowed range.
    pub(crate) fn tower(pegs: PegCount, disks: u8) -> Problem {
        let rules = Rules::Hanoi(pegs);
        let disks = disks.min(*rules.piece_counts().end());
        Problem {
            start: State::tower(disks, Peg::A),
            goal: State::tower(disks, Peg::B),
            rules,
        }
    }

    /// A problem that shows what the puzzle is like: a whole tower for Hanoi, or one with a long
    /// solution for London. `None` if these rules have no problem with that many pieces.
    pub(crate) fn example(rules: Rules, pieces: u8) -> Option<Problem> {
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

    /// Changes the start and the goal alike. The change must keep the goal within reach.
    pub(super) fn with_boards(self, change: impl Fn(State) -> State) -> Problem {
        Problem {
            start: change(self.start),
            goal: change(self.goal),
            rules: self.rules,
        }
    }

    /// The rules under which the problem is to be solved.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// The board to start from.
    pub fn start(self) -> State {
        self.start
    }

    /// The board to reach.
    pub fn goal(self) -> State {
        self.goal
    }

    /// How many disks or balls the problem has.
    pub fn pieces(self) -> u8 {
        self.start.pieces()
    }

    /// The name of a problem that was given none: its start and its goal, as in `AAA_BBB`.
    pub(crate) fn default_name(self) -> String {
        format!("{}_{}", self.start, self.goal)
    }

    pub(crate) fn distances(self) -> Distances {
        self.rules.distances_to(self.goal)
    }

    /// The fewest moves that solve the problem.
    pub fn minimum(self) -> u32 {
        if self.rules.is_classic() {
            return self.distance_from(self.start);
        }
        if let Some(&known) = lock(&MINIMA).get(&self) {
            return known;
        }
        let minimum = self.distance_from(self.start);
        lock(&MINIMA).insert(self, minimum);
        minimum
    }

    /// The fewest moves from `state` to the goal. The result is `u32::MAX` for a board from which
    /// the goal cannot be reached, which only a damaged log can name.
    pub(crate) fn distance_from(self, state: State) -> u32 {
        self.distances().of(state).unwrap_or(u32::MAX)
    }

    /// A move that brings `state` closer to the goal, and the board after that move. `None` if
    /// `state` is the goal, or if no moves lead from it to the goal.
    pub fn best_move(self, state: State) -> Option<(Move, State)> {
        self.distances().best_moves(state).next()
    }

    /// One shortest solution, as each move with the board after it.
    pub fn path(self) -> impl Iterator<Item = (Move, State)> {
        let first = self.best_move(self.start);
        std::iter::successors(first, move |&(_, state)| self.best_move(state))
    }

    /// How many nested subgoals the recursive strategy sets before it reaches a disk that can move.
    /// Only Hanoi on three pegs has that strategy.
    pub(crate) fn subgoal_depth(self, state: State) -> Option<u32> {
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

/// Writes the problem as in "AAA to BBB on 4 pegs".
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
