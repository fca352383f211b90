//! A Tower of Hanoi instrument for psychology. The `hanoi` program is [`main`], and [`puzzle`] is
//! its solver.

mod base;
mod cli;
mod data;
mod desktop;
mod engine;
mod files;
pub mod puzzle;
mod results;
mod study;
#[cfg(test)]
mod testing;

pub use cli::main;

const VERSION: &str = env!("CARGO_PKG_VERSION");
