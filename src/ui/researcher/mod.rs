//! The researcher's screens. They are in English.

pub mod replay;
pub mod start;
pub mod timing_test;
