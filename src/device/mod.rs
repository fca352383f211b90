//! The machine around a session: its clocks, its input stamps, its marker outputs and its sound.

mod clock;
pub mod fitness;
mod markers;
mod sound;
mod stamps;
#[cfg(target_os = "linux")]
mod x11;

pub use clock::Clock;
pub use markers::{MissingDevice, Outputs};
pub use sound::{NoSound, Speaker, Tone, Track};
pub use stamps::{InputKind, Moment, Stamper};
