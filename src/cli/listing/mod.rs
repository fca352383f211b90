//! A valid session file's trials, for reading and as CSV.

mod csv;
mod text;

pub use csv::csv;
pub use text::text;
