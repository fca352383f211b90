//! The screens that lead into a session or back into it, and the screen that shows it.

mod admission;
pub mod intake;
mod message;
pub mod resume;
mod screen;
mod visit;

pub use message::Message as IntakeMessage;
pub use screen::SessionScreen;
