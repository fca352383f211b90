//! The rules, the session machine, its log and its scores. It uses no file, clock or thread, and so
//! also builds for a browser.

pub mod blueprint;
mod column_info;
pub mod language;
pub mod log;
pub mod measure;
pub mod model;
pub mod plan;
pub mod session;
pub mod tower;
