//! A Tower of Hanoi instrument for psychology. The `hanoi` program is [`main`], and [`tower`] is
//! its solver.

#![cfg_attr(
    target_family = "wasm",
    allow(
        dead_code,
        unused_imports,
        unused_macros,
        reason = "much of the engine is called only by the parts that the browser build leaves out"
    )
)]

// These parts build for a browser as well as for a desktop computer.
mod base;
mod engine;
mod player;
mod web;

// These parts need an operating system.
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod data;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod files;
#[cfg(not(target_family = "wasm"))]
mod results;
#[cfg(not(target_family = "wasm"))]
mod study;

#[cfg(test)]
mod testing;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
pub use engine::tower;

const VERSION: &str = env!("CARGO_PKG_VERSION");
