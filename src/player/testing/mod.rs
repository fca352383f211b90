//! Runs the player in tests, with no window, folder, device or real clock.

mod fake_host;
mod labels;
mod participant;

pub use fake_host::{FakeHost, WINDOW};
pub use labels::{buttons_of, texts_of};
pub use participant::Participant;
