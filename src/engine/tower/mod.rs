//! An exact solver for the Tower of Hanoi on three to five pegs, and for the Tower of London.
//!
//! A [`State`] is a board, and [`Rules`] say which moves are legal on it. A [`Problem`] is a start
//! and a goal under some rules, and knows its shortest solutions. A *piece* is a disk of Hanoi or a
//! ball of London. Pieces are numbered from 1, and disk 1 is the smallest.
//!
//! ```
//! use hanoi_lab::tower::{Peg, Problem, Rules};
//!
//! // A board of Hanoi is written as the peg of each disk, smallest disk first.
//! let hanoi = Problem::new(Rules::CLASSIC, "AA".parse()?, "BB".parse()?)?;
//! let moves: Vec<String> = hanoi.path().map(|(step, _)| step.to_string()).collect();
//! assert_eq!(moves, ["1 A C", "2 A B", "1 C B"]);
//!
//! // A board of London is written as each peg's balls from the bottom up, with 0 for none.
//! let rules = Rules::London("3 2 1".parse()?);
//! let london = Problem::new(rules, "RG/B/0".parse()?, "R/BG/0".parse()?)?;
//! assert_eq!(london.minimum(), 1);
//! assert_eq!(rules.play(london.start(), Peg::A, Peg::B)?, london.goal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Hanoi on three pegs is solved by a formula. Every other puzzle is solved by one search for each
//! goal, whose result is kept in memory for later calls. No function panics on its arguments.

// No module outside this one knows what makes a move legal.

mod distances;
mod fit;
mod formula;
mod graph;
mod notation;
mod numbering;
mod peg;
mod problem;
mod puzzle;
mod recolouring;
mod rules;
mod search;
mod settling;
mod shortest_paths;
mod size;
mod state;
mod structure;

pub(crate) use distances::Distances;
pub use fit::{BoardError, MoveError};
pub use notation::NotationError;
pub use peg::Peg;
pub use problem::{Problem, ProblemError};
pub use puzzle::Puzzle;
pub(crate) use puzzle::ball_letter;
pub(crate) use rules::RulesError;
pub use rules::{IllegalMove, Move, Rules};
pub(crate) use search::{MAX_BOARDS_KEPT, Search};
pub(crate) use size::{BALLS, MAX_DISKS, PEGS};
pub use size::{Capacities, PegCount, SizeError};
pub use state::State;
pub use structure::Structure;

#[cfg(test)]
mod tests;
