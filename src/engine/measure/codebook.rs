//! The codebook, which describes every column of every table.

use super::{ColumnInfo, Layout};
use crate::base::csv_text;

pub const FILE: &str = "codebook.csv";
pub const HEADER: [&str; 6] = ["table", "column", "type", "unit", "values", "definition"];

/// A row of the codebook, under [`HEADER`].
pub type Entry = [String; 6];

impl Layout {
    /// The rows of the codebook. `events` describes the columns of the log, and is empty if the
    /// codebook is not stored beside a log.
    pub fn codebook(&self, events: &[ColumnInfo]) -> Vec<Entry> {
        let mut entries = Vec::new();
        for table in self.tables() {
            for column in self.columns(table) {
                entries.push(entry(table.into(), &column));
            }
        }
        for column in events {
            entries.push(entry("events", column));
        }
        entries
    }
}

pub fn entry(table: &str, column: &ColumnInfo) -> Entry {
    [
        table.to_owned(),
        column.name.to_string(),
        column.type_name().to_owned(),
        column.unit().to_owned(),
        column.values().join(" | "),
        column.definition.to_string(),
    ]
}

/// The bytes of codebook.csv.
pub fn csv(entries: &[Entry], delimiter: u8) -> Vec<u8> {
    csv_text::file_of_texts(delimiter, HEADER, entries)
}
