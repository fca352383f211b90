//! Checks each column against a value that was worked out by hand.

mod answers;
mod late;
mod scores;
mod tracing;
