//! The puzzle itself: pegs, states, the rules and shortest paths.
//!
//! ```
//! use hanoi_lab::puzzle::State;
//!
//! let start: State = "AA".parse()?;
//! let goal: State = "BB".parse()?;
//! let solution = start.solution(goal).unwrap();
//! let moves: Vec<String> = solution.iter().map(ToString::to_string).collect();
//! assert_eq!(moves, ["1 A C", "2 A B", "1 C B"]);
//! # Ok::<(), hanoi_lab::puzzle::StateError>(())
//! ```

mod path;
mod state;

pub(crate) use path::Problem;
pub use state::{IllegalMove, Move, Peg, State, StateError};

pub(crate) const MAX_DISKS: u8 = 10;
