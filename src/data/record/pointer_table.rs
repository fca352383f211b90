//! Writes pointer.csv while a session runs. It is too large to be kept in memory as the other tables
//! are, so it is written afresh from the scores whenever it may be wrong.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::append_only::open_undeletable;
use super::repair::{Repair, move_aside};
use super::tables;
use crate::engine::measure::{DataTable, Layout, Scores};
use crate::files::{FileError, OnPath, sync};

const TABLE: DataTable = DataTable::Pointer;

/// The open pointer.csv.
pub(super) struct PointerTable {
    folder: PathBuf,
    file: File,
    rows_written: usize,
}

impl PointerTable {
    /// Writes the whole table. Returns `None` if the session has no such table.
    pub fn open(
        folder: &Path,
        scores: &Scores,
        layout: &Layout,
    ) -> Result<Option<PointerTable>, FileError> {
        let has_table = layout.tables().contains(&TABLE);
        let create = || PointerTable::create(folder, scores, layout);
        has_table.then(create).transpose()
    }

    fn create(folder: &Path, scores: &Scores, layout: &Layout) -> Result<PointerTable, FileError> {
        tables::create(folder, TABLE, scores, layout)?;
        let path = folder.join(TABLE.file_name());
        let mut file = open_undeletable(&path)?;
        file.seek(SeekFrom::End(0)).cannot("write", &path)?;
        Ok(PointerTable {
            folder: folder.to_owned(),
            rows_written: scores.settled_rows(TABLE),
            file,
        })
    }

    /// Adds the new rows, or writes the table again if another program has changed its length.
    pub fn catch_up(
        mut self,
        scores: &Scores,
        layout: &Layout,
        repairs: &mut Vec<Repair>,
    ) -> Result<PointerTable, FileError> {
        let path = self.path();
        let length = self.file.stream_position().cannot("write", &path)?;
        // The date is not compared, because a network share may set it again at any time.
        if !fs::metadata(&path).is_ok_and(|found| found.len() == length) {
            // Windows does not let the file be renamed while it is open.
            drop(self.file);
            repairs.push(move_aside(&path)?);
            return PointerTable::create(&self.folder, scores, layout);
        }
        let settled = scores.settled_rows(TABLE);
        if settled > self.rows_written {
            tables::write_from(self.rows_written, TABLE, scores, layout, &mut self.file)
                .cannot("write", &path)?;
            self.rows_written = settled;
        }
        Ok(self)
    }

    pub fn sync(&self) -> Result<(), FileError> {
        sync(&self.file).cannot("write", &self.path())
    }

    fn path(&self) -> PathBuf {
        self.folder.join(TABLE.file_name())
    }
}
