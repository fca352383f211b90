//! Keys, presses and touches, and what they mean on any screen.

mod echo;
mod gesture;
mod key;
mod keystroke;
mod pointer;
mod signal;

pub use echo::{Activity, EchoFilter};
pub use gesture::{Gesture, Gestures};
pub use key::{Key, KeyName, Named};
pub use keystroke::{KeyValue, Keystroke, Shortcut};
pub use pointer::{Pointer, PointerEvent, PointerOutcome};
pub use signal::Signal;
