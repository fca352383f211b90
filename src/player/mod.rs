//! What a participant sees and does, as data and plain functions. It uses no toolkit.
//!
//! A host, such as the desktop's window, passes [`input::Signal`]s and button messages to a
//! [`Player`], and paints the [`view::View`] that comes back. The player reaches the host's clock,
//! log and outputs through the traits in [`host`].

pub mod board;
mod controls;
pub mod geometry;
pub mod host;
pub mod input;
mod needs;
pub mod palette;
pub mod screens;
mod session;
mod sounds;
mod styling;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod time;
pub mod view;

pub use controls::{Controls, KeyJob, TabOrder};
pub use needs::{Needs, PageId, ReservedKey};
pub use session::{LiveSession, Player, Reply};
pub use styling::Styling;
