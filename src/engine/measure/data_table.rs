//! The tables that are computed from a log.

use super::Cell;
use crate::base::keyword::keyword_enum;

keyword_enum! {
    /// One of the tables of scores. They have a row for each attempt, trial, session, answer, visit
    /// to a page, probe, position of the pointer, and stay of a region, in that order.
    DataTable { Moves, Trials, Summary, Answers, Pages, Probes, Pointer, Regions }
}

impl DataTable {
    pub const ALL: [DataTable; 8] = [
        DataTable::Moves,
        DataTable::Trials,
        DataTable::Summary,
        DataTable::Answers,
        DataTable::Pages,
        DataTable::Probes,
        DataTable::Pointer,
        DataTable::Regions,
    ];

    pub fn file_name(self) -> String {
        format!("{self}.csv")
    }
}

/// The cells of one row of a table, in the order of `Layout::columns`.
pub type DataRow<'a> = Vec<Cell<'a>>;
