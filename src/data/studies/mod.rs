//! The studies that this computer lists, and the data folder that each was last used with.

pub mod choice;
pub mod history;
pub mod library;
