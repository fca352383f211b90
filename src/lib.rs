#![allow(dead_code)]
mod error;
mod language;
mod named;
pub mod puzzle;
mod table;
#[cfg(test)]
mod testing;
mod time;
