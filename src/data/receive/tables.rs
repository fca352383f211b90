//! Keeps the tables of a session in a browser up to date, without holding their files open.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use crate::data::record::tables::{create, create_on_disk, whole, write_from};
use crate::engine::measure::{DataTable, Layout, Scores};
use crate::files::{FileError, OnPath, replace};

/// How far each of a session's tables has been written.
pub struct Tables {
    layout: Layout,
    /// How many rows each file has. A table that is not listed has to be written whole.
    rows_written: BTreeMap<DataTable, usize>,
}

impl Tables {
    pub fn new(layout: Layout) -> Tables {
        Tables {
            layout,
            rows_written: BTreeMap::new(),
        }
    }

    /// Adds the rows that have been settled since the last call. A table that cannot be written is
    /// left for the next call, because the log holds all that is in it.
    pub fn catch_up(&mut self, folder: &Path, scores: &Scores) {
        for table in self.layout.tables() {
            let settled = scores.settled_rows(table);
            let written = self.rows_written.remove(&table);
            let is_due = table != DataTable::Summary && written != Some(settled);
            if !is_due || self.write(table, written, folder, scores).is_ok() {
                self.rows_written.insert(table, settled);
            }
        }
    }

    /// Writes every table whole, with the summary, and waits for the disk.
    pub fn finish(&mut self, folder: &Path, scores: &Scores) -> Result<(), FileError> {
        self.rows_written.clear();
        let mut tables = self.layout.tables();
        // The summary shows that a session has ended, so it is written last.
        tables.sort_by_key(|&table| table == DataTable::Summary);
        for table in tables {
            if table == DataTable::Pointer {
                create_on_disk(folder, table, scores, &self.layout)?;
            } else {
                let bytes = whole(table, scores, &self.layout);
                replace(&folder.join(table.file_name()), &bytes)?;
            }
        }
        Ok(())
    }

    fn write(
        &self,
        table: DataTable,
        written: Option<usize>,
        folder: &Path,
        scores: &Scores,
    ) -> Result<(), FileError> {
        let path = folder.join(table.file_name());
        let Some(written) = written else {
            return create(folder, table, scores, &self.layout).map(drop);
        };
        let file = File::options().append(true).open(&path);
        file.and_then(|mut file| write_from(written, table, scores, &self.layout, &mut file))
            .cannot("write", &path)
    }
}
