//! Writes the tables in a session's folder that gain rows while the session runs.

use std::path::Path;

use super::append_only::AppendOnlyFile;
use super::repair::Repair;
use crate::base::csv_text::{self, BOM};
use crate::engine::measure::{DataRow, DataTable, Layout, Scores, csv_lines};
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
        let count = scores
            .settled_rows(self.table)
            .saturating_sub(self.rows_written);
        if count == 0 {
            return Ok(());
        }
        let rows = scores.rows_from(self.rows_written, self.table, layout);
        self.file.append(&csv_rows(rows.take(count)), repairs)?;
        self.rows_written += count;
        Ok(())
    }
}

/// Returns the whole contents of a table's file.
pub fn whole(table: DataTable, scores: &Scores, layout: &Layout) -> Vec<u8> {
    let header = csv_text::rows([layout.names(table)]);
    let settled = scores.rows(table, layout).take(scores.settled_rows(table));
    [BOM, &header, &csv_rows(settled)].concat()
}

fn csv_rows<'a>(rows: impl Iterator<Item = DataRow<'a>>) -> Vec<u8> {
    csv_lines(rows, b',', false)
}
