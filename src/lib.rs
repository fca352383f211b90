//! A Tower of Hanoi instrument for psychology. The `hanoi` program is [`main`], and [`puzzle`] is
//! its solver.

mod cli;
mod device;
mod digest;
mod draft;
mod drive;
mod english;
mod export;
mod files;
mod home;
mod keyword;
mod language;
mod measure;
mod media;
mod panics;
mod parallel;
mod protocol;
pub mod puzzle;
mod random;
mod report;
mod session;
mod store;
mod table;
#[cfg(test)]
mod testing;
mod time;
mod tower;
mod ui;
mod withdrawal;

pub use cli::main;

const VERSION: &str = env!("CARGO_PKG_VERSION");
