//! Adds a browser's rows to a session's folder.
//!
//! A server may have a thousand sessions at once. So unlike the recorder, this holds no file, lock
//! or thread between two batches, and looks each time whether another program has been there.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::check::{CheckedLog, MAX_LOG_BYTES, RowFault};
use super::tables::Tables;
use crate::data::error::Error;
use crate::data::file_names::{EVENTS, MANIFEST, SEAL};
use crate::data::folder::lock::lock_session;
use crate::data::folder::manifest::{Manifest, first_window};
use crate::data::folder::{receipts, seal, stored, stray};
use crate::data::record::append_only::AppendOnlyFile;
use crate::data::record::whole_files;
use crate::data::system::wall_time;
use crate::engine::log;
use crate::engine::measure::{Layout, Scores};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Event, Header, Record, Status};
use crate::files::{FileError, OnPath, read_limited, replace, sync};

/// Why some rows have not been stored.
#[derive(Debug, thiserror::Error)]
pub enum ReceiveError {
    /// The rows are wrong, and sending them again will not help.
    #[error(transparent)]
    Rows(#[from] RowFault),
    #[error(transparent)]
    Data(#[from] Error),
    #[error("{log}: {fault}")]
    StoredLog { log: PathBuf, fault: Box<RowFault> },
}

impl From<FileError> for ReceiveError {
    fn from(cause: FileError) -> ReceiveError {
        ReceiveError::Data(cause.into())
    }
}

/// A session's folder, with the state of its log.
pub struct Receiver {
    folder: PathBuf,
    log: CheckedLog,
    /// The length of the log's whole lines.
    length: usize,
    tables: Tables,
}

impl Receiver {
    /// Reads a session's folder, and changes nothing in it.
    pub fn open(folder: &Path) -> Result<Receiver, ReceiveError> {
        let manifest = Manifest::read(folder)?;
        let path = folder.join(EVENTS);
        let damaged = |fault| ReceiveError::StoredLog {
            log: path.clone(),
            fault: Box::new(fault),
        };
        let bytes = read_log(folder)?;
        let tables = Tables::new(Layout::of(&manifest.session));
        let mut log = CheckedLog::new(manifest.plan, manifest.session);
        for record in log::decode(&bytes).map_err(|fault| damaged(fault.into()))? {
            log.restore(&record).map_err(damaged)?;
        }
        Ok(Receiver {
            folder: folder.to_owned(),
            log,
            length: bytes.len(),
            tables,
        })
    }

    pub fn header(&self) -> &Header {
        self.log.header()
    }

    pub fn plan(&self) -> &Plan {
        self.log.plan()
    }

    pub fn row_count(&self) -> u64 {
        self.log.records().len() as u64
    }

    /// The session's scores, once its log has a row.
    pub fn scores(&self) -> Option<&Scores> {
        self.log.scores()
    }

    pub fn ending(&self) -> Option<Status> {
        self.scores()?.ending
    }

    /// Whether the log on the disk still has the length that it had when it was last read or
    /// written.
    pub fn is_current(&self) -> bool {
        let found = fs::metadata(self.folder.join(EVENTS));
        found.is_ok_and(|found| found.len() == self.length as u64)
    }

    /// The rows from which a browser resumes the session. They name no group, and leave out what the
    /// researcher has been told.
    pub fn rows_for_browser(&self) -> String {
        let mut records = self.log.records().to_vec();
        for record in &mut records {
            match &mut record.event {
                Event::SessionStart(header) => **header = header.blinded(),
                Event::Note { text } | Event::Fault { message: text } => text.clear(),
                _ => {}
            }
        }
        log::encode_text(&records)
    }

    /// Checks some rows and stores them all, or else stores none. When this succeeds, the whole log
    /// is on the disk. `reopened_after` is that of the session's `BrowserAccess`.
    pub fn receive(
        mut self,
        rows: &str,
        reopened_after: Option<u64>,
    ) -> Result<Receiver, ReceiveError> {
        let received = wall_time();
        let records = self.log.new_records(rows)?;
        if records.is_empty() && self.folder.join(SEAL).exists() {
            return Ok(self);
        }
        let bytes = log::encode(&records);
        if self.length + bytes.len() > MAX_LOG_BYTES {
            return Err(RowFault::TooLarge.into());
        }
        let had_ended = self.ending().is_some();
        let had_trials = self.has_trials();
        for record in &records {
            self.log.accept(record, reopened_after)?;
        }

        let lock = lock_session(&self.folder)?;
        if !self.is_current() {
            self.remove_torn_row()?;
        }
        if had_ended && !records.is_empty() {
            whole_files::undo_finish(&self.folder)?;
        }
        // Even rows that were known are flushed, because the server may have been killed between
        // writing and flushing them.
        self.append(&bytes)?;
        if let Some(Record { seq, .. }) = records.last() {
            receipts::append(&self.folder, *seq, received)?;
        }
        if self.has_trials() && !had_trials {
            self.note_window()?;
        }
        let is_sealed = self.write_tables()?;
        drop(lock);
        if is_sealed {
            whole_files::close_sealed(&self.folder);
        }
        Ok(self)
    }

    /// Keeps rows that came after the session had gone on elsewhere. The log is not changed.
    pub fn keep_stray(&self, rows: &str) -> Result<(), ReceiveError> {
        let rows = self.log.stray_rows(rows)?;
        let fits = stray::add(&self.folder, &rows, MAX_LOG_BYTES)?;
        Ok(fits.then_some(()).ok_or(RowFault::TooLarge)?)
    }

    /// Whether these rows do not follow on because the session has been resumed in the lab.
    pub fn is_overtaken_in_lab(&self, rows: &str) -> bool {
        let apparatus = self.scores().map(|scores| &scores.apparatus);
        apparatus.is_some_and(|apparatus| apparatus.browser().is_none())
            && self.scores().is_some_and(|scores| scores.resumes > 0)
            && matches!(
                self.log.new_records(rows),
                Err(RowFault::Fork(_) | RowFault::Gap { .. })
            )
    }

    fn has_trials(&self) -> bool {
        self.scores()
            .is_some_and(|scores| !scores.trials.is_empty())
    }

    /// Sets aside the half of a row that a power cut or a full disk has left. It fails if another
    /// program has added whole rows, because the new rows were not checked against those.
    fn remove_torn_row(&self) -> Result<(), Error> {
        let whole = read_log(&self.folder)?;
        if whole.len() != self.length {
            return Err(Error::Running(self.folder.clone()));
        }
        AppendOnlyFile::open(self.folder.join(EVENTS), &whole)?;
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.folder.join(EVENTS);
        // The log is never created here, so that a session which has been deleted stays deleted.
        let mut file = File::options()
            .append(true)
            .open(&path)
            .cannot("write", &path)?;
        file.write_all(bytes).cannot("write", &path)?;
        sync(&file).cannot("write", &path)?;
        self.length += bytes.len();
        Ok(())
    }

    /// Puts the window of the first trial in session.json.
    fn note_window(&self) -> Result<(), Error> {
        let mut manifest = Manifest::read(&self.folder)?;
        manifest.window = first_window(self.log.records());
        Ok(replace(&self.folder.join(MANIFEST), &manifest.bytes())?)
    }

    /// Brings the tables up to date. Returns whether the session is complete, and has been sealed.
    fn write_tables(&mut self) -> Result<bool, Error> {
        let Some(scores) = self.log.scores() else {
            return Ok(false);
        };
        if scores.ending.is_none() {
            self.tables.catch_up(&self.folder, scores);
            return Ok(false);
        }
        self.tables.finish(&self.folder, scores)?;
        let is_complete = scores.status() == Status::Completed;
        if is_complete {
            let seal = seal::of(&read_log(&self.folder)?);
            replace(&self.folder.join(SEAL), seal.as_bytes())?;
        }
        Ok(is_complete)
    }
}

/// Reads the whole lines of a session's log.
fn read_log(folder: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = read_limited(&folder.join(EVENTS), stored::MAX_LOG_BYTES)?;
    let (whole, _torn) = log::split_torn(&bytes);
    bytes.truncate(whole.len());
    Ok(bytes)
}
