//! The three sources of input to the session machine: a person, a model of one, and a table of
//! moves.

mod devices;
mod live;
mod playback;
mod prepared;

pub use devices::Devices;
pub use live::LiveSession;
pub use prepared::{PreparedStudy, StartError};
