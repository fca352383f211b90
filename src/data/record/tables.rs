//! Writes the tables in a session's folder that gain rows while the session runs.

use std::path::Path;

use super::append_only::AppendOnlyFile;
use super::repair::Repair;
use crate::base::csv_text::{self, BOM};
use crate::engine::measure::{DataTable, Layout, Scores, csv_lines};
use crate::files::FileError;

/// An open table file. It holds only the settled rows, which no later event can change.
pub(super) struct GrowingTable {
    table: DataTable,
    pub file: AppendOnlyFile,
    rows_written: usize,
}

impl GrowingTable {
    /// Opens every table of the layout except the summary, and brings each up to date.
    pub fn open_all(
        folder: &Path,
        scores: &Scores,
        layout: &Layout,
    ) -> Result<Vec<GrowingTable>, FileError> {
        let open = |table: DataTable| {
            let content = whole(table, scores, layout);
            Ok(GrowingTable {
                table,
                file: AppendOnlyFile::open(folder.join(table.file_name()), &content)?,
                rows_written: scores.settled_rows(table),
            })
        };
        let tables = layout.tables().into_iter();
        tables
            .filter(|&table| table != DataTable::Summary)
            .map(open)
            .collect()
    }

    pub fn catch_up(
        &mut self,
        scores: &Scores,
        layout: &Layout,
        repairs: &mut Vec<Repair>,
    ) -> Result<(), FileError> {
        let settled = scores.settled_rows(self.table);
        if settled > self.rows_written {
            let rows = settled_from(self.rows_written, self.table, scores, layout);
            self.file.append(&rows, repairs)?;
            self.rows_written = settled;
        }
        Ok(())
    }
}

/// Returns the whole contents of a table's file.
pub fn whole(table: DataTable, scores: &Scores, layout: &Layout) -> Vec<u8> {
    let header = csv_text::rows([layout.names(table)]);
    [BOM, &header, &settled_from(0, table, scores, layout)].concat()
}

/// Returns the lines of a table's settled rows, beginning with the row at the index `first`.
pub fn settled_from(first: usize, table: DataTable, scores: &Scores, layout: &Layout) -> Vec<u8> {
    let count = scores.settled_rows(table).saturating_sub(first);
    csv_lines(
        scores.rows_from(first, table, layout).take(count),
        b',',
        false,
    )
}
