//! The tables that are computed from a log.

use super::Cell;
use crate::base::keyword::keyword_enum;

keyword_enum! {
    /// One of the tables of scores. They have a row for each attempt, trial, session, answer, visit
    /// to a page, and probe, in that order.
    DataTable { Moves, Trials, Summary, Answers, Pages, Probes }
}

impl DataTable {
    pub const ALL: [DataTable; 6] = [
        DataTable::Moves,
        DataTable::Trials,
        DataTable::Summary,
        DataTable::Answers,
        DataTable::Pages,
        DataTable::Probes,
    ];

    pub fn file_name(self) -> String {
        format!("{self}.csv")
    }
}

/// The cells of one row of a table, in the order of `Layout::columns`.
pub type DataRow<'a> = Vec<Cell<'a>>;
