//! Takes iced's events, and passes them to the screens with their times, in order and with none
//! lost.

mod delivery;
mod focus;
mod heartbeat;
mod operations;
mod pace;
mod regions;
mod sensors;
mod surface;
mod translate;

pub use delivery::{Delivery, News};
pub use sensors::Sensors;
pub use surface::Surface;
