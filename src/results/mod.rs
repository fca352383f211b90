//! What is made from stored sessions for an analyst (exports and the report), and the withdrawal of
//! one person's data from all of it.

pub mod analysis;
pub mod export;
pub mod report;
pub mod statistics;
pub mod withdrawal;
