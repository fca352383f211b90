//! The researcher's screens. They are in English.

pub mod editor;
mod miniature;
mod overview;
pub mod replay;
pub mod start;
pub mod timing_test;
