//! The machine around a session: its clocks, its input stamps and its marker outputs.

mod clock;
pub mod fitness;
mod markers;
mod stamps;
#[cfg(target_os = "linux")]
mod x11;

pub use clock::Clock;
pub use markers::{MissingDevice, Outputs};
pub use stamps::{InputKind, Moment, Stamper};
