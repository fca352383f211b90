//! The window. Nothing outside this folder imports iced.

mod app;
mod board;
pub mod device;
mod error;
mod input;
mod live;
mod participant;
mod renderer;
mod researcher;
pub mod running;
mod screen;
mod session_file;
mod tasks;
#[cfg(test)]
mod testing;
mod widgets;
mod window;
mod wording;

pub use error::Error;
pub use participant::demo::USUAL_DISKS as DEMO_DISKS;
pub use researcher::library::{check_data_folder, remember_use};
pub use screen::{FirstTask, Launch};
pub use window::open;

use crate::study::Protocol;

/// Refuses a study that this machine could not draw. It needs no display.
pub fn check_fonts(protocol: &Protocol) -> Result<(), Error> {
    widgets::Look::of_study(protocol)?;
    Ok(())
}
