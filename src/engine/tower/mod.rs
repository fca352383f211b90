//! The family of puzzles: a board of ordered stacks, the rules that judge a move on it, and exact
//! distances. No other module knows what makes a move legal.
//!
//! A piece is a disk of Hanoi or a ball of London. Pieces are numbered from 1, and disk 1 is the
//! smallest.

mod distances;
mod fit;
mod formula;
mod notation;
mod numbering;
mod peg;
mod problem;
mod rules;
mod search;
mod size;
mod state;
mod structure;

pub use distances::Distances;
pub use fit::BoardError;
pub use notation::{NotationError, ball_letter};
pub use peg::Peg;
pub use problem::{Problem, ProblemError};
pub use rules::{IllegalMove, Move, Puzzle, Rules, RulesError};
pub use search::{MAX_BOARDS_KEPT, Search};
pub use size::{BALLS, Capacities, MAX_DISKS, PEGS, PegCount, SizeError};
pub use state::State;
pub use structure::Structure;

#[cfg(test)]
mod tests;
