//! What a participant sees and does, as data and plain functions. It uses no toolkit.
//!
//! A host, such as the desktop's window, passes [`input::Signal`]s and button messages to a
//! [`Player`], and paints the [`view::View`] that comes back. The player reaches the host's clock,
//! log and outputs through the traits in [`host`].

pub mod board;
mod controls;
mod dispatch;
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
mod tone;
pub mod trail;
pub mod view;

pub use controls::{Controls, KeyJob, SCROLLED_LINE, TabOrder};
pub use dispatch::{Dispatcher, Interactive, Occasion, Outcome};
pub use needs::{Needs, PageId, ReservedKey};
pub use session::{LiveSession, Player, Reply};
pub use styling::{PageRoom, Styling};
pub use tone::Tone;
