//! What the desktop gives the player: a session's folder and its devices, and the start of a
//! session.

pub mod devices;
pub mod folder_log;
mod prepared;
pub mod preview;
mod start_error;

pub use prepared::PreparedStudy;
pub use start_error::StartError;
