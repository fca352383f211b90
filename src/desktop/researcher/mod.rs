//! The researcher's screens. They are in English.

mod choice;
pub mod editor;
mod history;
pub mod library;
mod miniature;
mod overview;
pub mod replay;
pub mod start;
pub mod timing_test;
