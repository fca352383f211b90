//! The computer that a session runs on: its clocks, its window system, its marker outputs and its
//! sound.

mod clock;
pub mod fitness;
mod injection;
mod markers;
mod sound;
mod stamps;
pub mod system;

pub use clock::SystemClock;
pub use injection::Injection;
pub use markers::{MarkerOutputs, MissingDevice, test_signal};
pub use sound::{NoSound, Speaker, Track};
pub use stamps::{InputKind, Moment, Stamper};
