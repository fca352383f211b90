//! The rows of events.csv. Each record is one physical line, so a cut can tear only the last.

mod column;
mod decode;
mod encode;

pub use column::columns;
pub(super) use decode::{Damage, Flaw, NewerFormat, check_format, decode, split_torn};
pub(super) use encode::{encode, header};
