//! The one way in which the window tests open the program, press, wait, and read what came of it.
//!
//! `App` does all of that, and each of its five jobs has a file. `desktop` is the X server beneath
//! it. The other modules give names to places, colours and key presses.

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
pub use desktop::{KeyCode, Process, sleep_ms, tone_wav, wait_until};
pub use system::System;
