//! The three sources of input to the session machine: a person, a model of one, and a table of
//! moves.

pub mod import;
mod live;
pub mod simulate;

pub use live::{LiveSession, PreparedStudy, StartError};
