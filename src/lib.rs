#![allow(dead_code)]
mod error;
mod language;
mod measure;
mod named;
mod protocol;
pub mod puzzle;
mod random;
mod session;
mod table;
#[cfg(test)]
mod testing;
mod time;

const VERSION: &str = env!("CARGO_PKG_VERSION");
