//! The window. Nothing outside this folder imports iced.

mod app;
mod board;
mod input;
mod kit;
mod screens;
mod system;

pub use screens::{DEMO_DISKS, Launch};
pub use system::open;

#[cfg(test)]
mod tests;
