//! Notes about what was assumed or left out in reading a table's cells. Each is given once.

use std::collections::BTreeMap;
use std::path::Path;

use super::trial;
use crate::data::import::messages::Messages;
use crate::files::table::{Table, TableRow};

/// The first note about each column.
#[derive(Default)]
pub struct CellNotes {
    by_column: BTreeMap<String, String>,
}

impl CellNotes {
    pub fn inspect(&mut self, row: &TableRow, table: &Table) {
        let number = row.number;
        let stored_id = row.cell("participant_id").and_then(|cell| cell.stored);
        if let Some(id) = stored_id.filter(|_| table.lacks_formats) {
            self.add("participant_id", || {
                format!(
                    "row {number}, column `participant_id`: the ID is the number {id}. \
                     If the workbook shows it with zeros in front, import it as .xlsx, which keeps them"
                )
            });
        }
        if trial::has_unread_outcome(row) {
            self.add("outcome", || {
                format!(
                    "left out the column `outcome` where it is not time_limit, move_limit, \
                     gave_up, stopped or unfinished, as in row {number}"
                )
            });
        }
        let start = row.get("start").unwrap_or_default();
        if start.starts_with(|first: char| first.is_ascii_digit()) && !start.contains('/') {
            self.add("start", || {
                format!("boards such as `{start}` are read smallest disk first")
            });
        }
    }

    fn add(&mut self, column: &str, note: impl FnOnce() -> String) {
        if !self.by_column.contains_key(column) {
            self.by_column.insert(column.to_owned(), note());
        }
    }

    pub fn report(self, file: &Path, messages: &mut Messages) {
        for note in self.by_column.values() {
            messages.note(file, note);
        }
    }
}
