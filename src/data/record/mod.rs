//! Writes a session's folder while the session runs, and takes it over again after an interruption.

pub mod append_only;
pub mod batch;
mod pointer_table;
pub mod recorder;
pub mod repair;
mod rescue;
pub mod resumable;
mod sync;
pub mod tables;
pub mod threaded;
pub mod whole_files;
mod worker;
