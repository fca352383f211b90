//! The parts that screens are built of. They are generic over their message, and know no screen.

mod action;
mod button;
pub mod convert;
pub mod desk;
mod drawing;
mod even;
mod field;
pub mod fonts;
mod gallery;
mod kit;
mod layout;
mod long_text;
mod look;
mod pager;
mod picture;
mod primitives;
mod prose;
mod scaled;
mod slider;
mod stress;
mod text;
mod tick_box;
mod tiles;
mod viewport;

pub use action::{Action, Element};
pub use drawing::still_drawing;
pub use kit::Kit;
pub use layout::{REVEALED, SCROLLED};
pub use look::{Look, check_fonts};
pub use pager::Paged;
pub use primitives::Brush;
pub use scaled::scaled;
pub use viewport::Viewport;
