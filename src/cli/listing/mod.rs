//! A valid session file's trials, for reading and as CSV.

mod csv;
mod text;

pub use csv::csv;
pub use text::text;

fn listed(visits: &[u32], between: &str) -> String {
    let numbers: Vec<String> = visits.iter().map(u32::to_string).collect();
    numbers.join(between)
}
