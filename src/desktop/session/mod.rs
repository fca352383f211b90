//! Hosts the player on the desktop: the screens that lead into a session, its folder and its
//! devices.

mod admission;
mod devices;
mod folder_log;
pub mod intake;
mod message;
mod prepared;
mod preview;
pub mod resume;
mod screen;
mod start_error;
mod visit;

pub use message::Message as IntakeMessage;
pub use prepared::PreparedStudy;
pub use screen::SessionScreen;
pub use start_error::StartError;
