//! The three sources of input to the session machine: a person, a model of one, and a table of
//! moves.

mod devices;
pub mod import;
mod live;
mod playback;
mod prepared;
pub mod simulate;

pub use devices::Devices;
pub use live::LiveSession;
pub use prepared::{PreparedStudy, StartError};
