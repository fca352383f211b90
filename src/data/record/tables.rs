//! Writes the tables in a session's folder that gain rows while the session runs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::append_only::AppendOnlyFile;
use super::repair::Repair;
use crate::base::csv_text::{self, BOM};
use crate::engine::measure::{CsvStyle, DataTable, Layout, Scores};
use crate::files::{FileError, OnPath};

/// An open table file. It holds only the settled rows, which no later event can change.
pub(super) struct GrowingTable {
    table: DataTable,
    pub file: AppendOnlyFile,
    rows_written: usize,
}

impl GrowingTable {
    /// Opens every table of the layout except the summary and pointer.csv, and brings each up to date.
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
            .filter(|&table| !matches!(table, DataTable::Summary | DataTable::Pointer))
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
            let mut rows = Vec::new();
            let written = write_from(self.rows_written, self.table, scores, layout, &mut rows);
            written.expect("memory takes any row");
            self.file.append(&rows, repairs)?;
            self.rows_written = settled;
        }
        Ok(())
    }
}

/// Returns the whole contents of a table's file.
pub fn whole(table: DataTable, scores: &Scores, layout: &Layout) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_whole(table, scores, layout, &mut bytes).expect("memory takes any row");
    bytes
}

/// Writes a table's file in a session's folder without holding it in memory, and returns it open.
pub fn create(
    folder: &Path,
    table: DataTable,
    scores: &Scores,
    layout: &Layout,
) -> Result<File, FileError> {
    let path = folder.join(table.file_name());
    let mut file = File::create(&path).cannot("write", &path)?;
    write_whole(table, scores, layout, &mut file).cannot("write", &path)?;
    Ok(file)
}

/// Does the same as [`create`], and waits for the disk.
pub fn create_on_disk(
    folder: &Path,
    table: DataTable,
    scores: &Scores,
    layout: &Layout,
) -> Result<(), FileError> {
    let file = create(folder, table, scores, layout)?;
    crate::files::sync(&file).cannot("write", &folder.join(table.file_name()))
}

fn write_whole(
    table: DataTable,
    scores: &Scores,
    layout: &Layout,
    out: &mut impl Write,
) -> io::Result<()> {
    out.write_all(&[BOM, &csv_text::rows([layout.names(table)])].concat())?;
    write_from(0, table, scores, layout, out)
}

/// Writes the lines of a table's settled rows, beginning with the row at the index `first`.
pub fn write_from(
    first: usize,
    table: DataTable,
    scores: &Scores,
    layout: &Layout,
    out: &mut impl Write,
) -> io::Result<()> {
    let rows = first..scores.settled_rows(table);
    scores.write_lines(table, rows, layout, CsvStyle::COMMAS, out)
}
