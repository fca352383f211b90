//! Helpers shared by the unit tests.

mod properties;
mod script;

pub use properties::{any_input, damaged, for_all};
pub use script::{Script, answer, drag_to, noon, press, protocol, rows, scores, start};
