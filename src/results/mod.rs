//! What is made from stored sessions for an analyst, and how one person is taken out of it again.

pub mod export;
pub mod report;
pub mod withdrawal;
