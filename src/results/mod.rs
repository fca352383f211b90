//! What is made from stored sessions for an analyst (exports, the report and one person's sheet),
//! and the withdrawal of one person's data from all of it.

pub mod analysis;
pub mod export;
pub mod report;
pub mod statistics;
pub mod withdrawal;
mod written;
