//! A Tower of Hanoi instrument for psychology. The `hanoi` program is [`main`], and [`tower`] is
//! its solver.

mod base;
mod cli;
mod data;
mod desktop;
mod engine;
mod files;
mod results;
mod study;
#[cfg(test)]
mod testing;

pub use cli::main;
pub use engine::tower;

const VERSION: &str = env!("CARGO_PKG_VERSION");
