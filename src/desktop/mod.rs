//! The desktop program's window: it hosts and paints the player, and has the researcher's screens.
//! Nothing outside this folder imports iced.

mod app;
mod board;
mod demo;
pub mod device;
mod error;
mod host;
mod input;
mod paint;
mod renderer;
mod researcher;
mod screen;
mod session;
mod tasks;
mod typed_path;
mod widgets;
mod window;
mod wording;

pub use error::Error;
pub use host::{PreparedStudy, StartError};
pub use screen::{FirstTask, Launch};
pub use widgets::check_fonts;
pub use window::open;
