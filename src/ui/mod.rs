//! The window. Nothing outside this folder imports iced.

mod app;
mod board;
mod input;
mod kit;
mod screens;
mod system;

pub use screens::{DEMO_DISKS, Launch, remember_use};
pub use system::open;

/// Refuses a study that this machine could not draw. It needs no display.
pub fn check_fonts(protocol: &crate::protocol::Protocol) -> crate::error::Result<()> {
    kit::Look::of_study(protocol).map(drop)
}

#[cfg(test)]
mod tests;
pub use crate::error::Error;
