//! The driver with which every window test opens the program, gives it input, waits for it, and
//! reads the results.
//!
//! The methods of `App` are divided by job among `app`, `input`, `results`, `screen` and `system`.
//! `desktop` runs the X server. The other modules give names to screen positions, colours and key
//! sequences.

mod app;
pub mod by_tab;
pub mod colours;
pub mod desk;
mod desktop;
mod input;
pub mod places;
mod results;
mod screen;
mod system;

pub use app::App;
pub use desktop::{KeyCode, Place, Process, sleep_ms, tone_wav, wait_until, watch_until};
pub use system::System;
