//! The output of `hanoi check`: a valid session file's trials, as text or as CSV.

mod csv;
mod forecast;
mod text;

pub use csv::csv;
pub use text::text;
