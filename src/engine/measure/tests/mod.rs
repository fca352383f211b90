//! Each column against a value worked out by hand.

mod answers;
mod late;
mod scores;
