//! Writes pointer.csv while a session runs. It is too large to be kept in memory as the other tables
//! are, so it is written afresh from the scores whenever it may be wrong.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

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
    /// The file's length and modification time after this program last wrote to it.
    state: Option<(u64, SystemTime)>,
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
        let file = tables::create(folder, TABLE, scores, layout)?;
        Ok(PointerTable {
            folder: folder.to_owned(),
            rows_written: scores.settled_rows(TABLE),
            state: state_of(file.metadata()),
            file,
        })
    }

    /// Adds the new rows, or writes the table again if another program has changed it.
    pub fn catch_up(
        &mut self,
        scores: &Scores,
        layout: &Layout,
        repairs: &mut Vec<Repair>,
    ) -> Result<(), FileError> {
        let path = self.path();
        if state_of(fs::metadata(&path)) != self.state {
            repairs.push(move_aside(&path)?);
            *self = PointerTable::create(&self.folder, scores, layout)?;
        }
        tables::write_from(self.rows_written, TABLE, scores, layout, &mut self.file)
            .cannot("write", &path)?;
        self.rows_written = scores.settled_rows(TABLE);
        self.state = state_of(self.file.metadata());
        Ok(())
    }

    pub fn sync(&self) -> Result<(), FileError> {
        sync(&self.file).cannot("write", &self.path())
    }

    fn path(&self) -> PathBuf {
        self.folder.join(TABLE.file_name())
    }
}

fn state_of(metadata: io::Result<Metadata>) -> Option<(u64, SystemTime)> {
    let metadata = metadata.ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
