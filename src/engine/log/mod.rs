//! The rows of events.csv. Each record is one physical line, so a cut can tear only the last.

mod column;
mod decode;
mod encode;
mod order;

pub use column::columns;
pub use decode::{Damage, Flaw, NewerFormat, check_format, decode, split_torn};
pub use encode::{encode, header};
pub use order::OrderCheck;
