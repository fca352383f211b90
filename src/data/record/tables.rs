//! The tables of a session's folder that grow as it goes.

use std::path::Path;

use super::append_only::AppendOnlyFile;
use super::repair::Repair;
use crate::base::csv_text::{self, BOM};
use crate::engine::measure::{DataRow, DataTable, Layout, Scores, csv_lines};
use crate::files::FileError;

/// An open table, which holds the rows that are settled.
pub(super) struct GrowingTable {
    table: DataTable,
    pub file: AppendOnlyFile,
    rows_written: usize,
}

impl GrowingTable {
    /// Every table of the layout but the summary, brought up to date.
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

/// The bytes of a table's file.
pub(super) fn whole(table: DataTable, scores: &Scores, layout: &Layout) -> Vec<u8> {
    let header = csv_text::rows([layout.names(table)]);
    let settled = scores.rows(table, layout).take(scores.settled_rows(table));
    [BOM, &header, &csv_rows(settled)].concat()
}

fn csv_rows<'a>(rows: impl Iterator<Item = DataRow<'a>>) -> Vec<u8> {
    csv_lines(rows, b',', false)
}
