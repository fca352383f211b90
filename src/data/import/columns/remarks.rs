//! What is taken for granted or passed over in a table's cells, each told once.

use std::collections::BTreeMap;
use std::path::Path;

use super::{problem, trial};
use crate::data::import::findings::Findings;
use crate::engine::plan::column_name;
use crate::files::table::{Row, Table};

/// The first remark on each subject.
#[derive(Default)]
pub struct Remarks {
    by_subject: BTreeMap<String, String>,
}

impl Remarks {
    pub fn look_at(&mut self, row: &Row, table: &Table) {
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
        // Tables have long named their problems in a column of this name.
        if row
            .cell("puzzle")
            .is_some_and(|cell| problem::puzzle(cell).is_none())
        {
            self.add("puzzle", || format!(
                "left out the column `puzzle` where it is neither hanoi nor london, as in row {number}"
            ));
        }
        if trial::has_unread_outcome(row) {
            self.add("outcome", || format!(
                "left out the column `outcome` where it is not time_limit, move_limit, gave_up, stopped or unfinished, \
                 as in row {number}"
            ));
        }
        for (tag, _) in &row.prefixed {
            if let Err(cause) = column_name(tag) {
                self.add(tag, || format!("left out the tag `{tag}`, which {cause}"));
            }
        }
        let start = row.get("start").unwrap_or_default();
        if start.starts_with(|first: char| first.is_ascii_digit()) && !start.contains('/') {
            self.add("start", || {
                format!("boards such as `{start}` are read smallest disk first")
            });
        }
    }

    fn add(&mut self, subject: &str, remark: impl FnOnce() -> String) {
        if !self.by_subject.contains_key(subject) {
            self.by_subject.insert(subject.to_owned(), remark());
        }
    }

    pub fn tell(self, file: &Path, findings: &mut Findings) {
        for remark in self.by_subject.values() {
            findings.note(file, remark);
        }
    }
}
