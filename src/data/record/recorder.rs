//! Writes a session's folder while the session runs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::append_only::{AppendOnlyFile, Compare};
use super::pointer_table::PointerTable;
use super::repair::{Repair, restore};
use super::resumable::Resumable;
use super::tables::{self, GrowingTable};
use super::whole_files;
use crate::base::time::{Micros, Timestamp};
use crate::data::error::Error;
use crate::data::file_names::{EVENTS, MANIFEST, SEAL};
use crate::data::folder::copies::{self, Copies};
use crate::data::folder::lock::{is_running, lock_session};
use crate::data::folder::manifest::{Manifest, first_window};
use crate::data::folder::{media, seal, time_used};
use crate::data::name;
use crate::engine::log;
use crate::engine::measure::{DataTable, Layout, Scores};
use crate::engine::session::Session;
use crate::engine::session::event::{Event, Header, Record, Status};
use crate::files::{FileError, OnPath, replace};
use crate::study::{Assets, Source};

/// Writes one session's folder. It is always given all of the session's records, so that after a
/// failure it can write the whole session again.
pub struct Recorder {
    folder: PathBuf,
    basis: Basis,
    records_in_log: usize,
    scores: Scores,
    records_scored: usize,
    layout: Layout,
    lock: Option<File>,
    /// The open log and tables. This is `None` before the first write, and after a write has
    /// failed.
    files: Option<OpenFiles>,
    /// The repairs that `repair` has not yet returned, and that are therefore not yet in the log.
    repairs: Vec<Repair>,
}

/// All that is needed, besides its records, to write a session in any folder.
#[derive(Clone)]
pub(super) struct Basis {
    pub header: Header,
    manifest: Manifest,
    copies: Copies,
    assets: Assets,
    /// The log as it was before this sitting. An earlier version may have written it differently.
    earlier_log: Arc<[u8]>,
    earlier_records: usize,
}

/// The files that grow during a session.
struct OpenFiles {
    events: AppendOnlyFile,
    tables: Vec<GrowingTable>,
    pointer: Option<PointerTable>,
}

impl Basis {
    pub fn folder_under(&self, data: &Path) -> PathBuf {
        name::session_folder(data, &self.header, self.manifest.clock_anchor)
    }
}

impl OpenFiles {
    fn each(&mut self) -> impl Iterator<Item = &mut AppendOnlyFile> {
        let tables = self.tables.iter_mut().map(|table| &mut table.file);
        std::iter::once(&mut self.events).chain(tables)
    }
}

impl Recorder {
    /// Creates a session folder under the data folder `data`, and writes everything that the
    /// session has recorded so far.
    pub fn create(
        data: &Path,
        session: &Session,
        source: Option<&Source>,
    ) -> Result<Recorder, Error> {
        let copies = source.map(copies::of).unwrap_or_default();
        let assets = source
            .map(|source| source.assets.clone())
            .unwrap_or_default();
        let started = session.records()[0].timestamp;
        let manifest = Manifest::new(session.header(), session.plan(), started, &copies, &assets);
        let basis = Basis {
            header: session.header().clone(),
            manifest,
            copies,
            assets,
            earlier_log: log::header().into(),
            earlier_records: 0,
        };
        let mut recorder = Recorder::new(basis.folder_under(data), basis, session.records());
        recorder.save(session.records())?;
        Ok(recorder)
    }

    /// Takes over the folder of an unfinished session. Nothing is written before the first `save`,
    /// so a refusal leaves the folder as it was.
    pub fn resume(mut unfinished: Resumable, now: Timestamp) -> Result<(Recorder, Session), Error> {
        let lock = unfinished.lock()?;
        let Resumable {
            stored,
            manifest,
            copies,
            assets,
            missing_media: _,
        } = unfinished;
        let records_in_log = stored.records.len();
        let plan = manifest.plan.clone();
        let header = stored.scores.header;
        let id = stored.amendments.id_of(&header);
        let ran_until = time_used::read(&stored.folder, records_in_log).unwrap_or_default();
        let session = Session::resume(plan, header, id, stored.records, ran_until, now);
        let basis = Basis {
            header: session.header().clone(),
            manifest,
            copies,
            assets,
            earlier_log: stored.log.into(),
            earlier_records: records_in_log,
        };
        let recorder = Recorder {
            lock: Some(lock),
            ..Recorder::new(stored.folder, basis, session.records())
        };
        Ok((recorder, session))
    }

    /// Makes a recorder that has written nothing yet.
    pub(super) fn new(folder: PathBuf, basis: Basis, records: &[Record]) -> Recorder {
        Recorder {
            folder,
            scores: Scores::new(basis.header.clone(), records[0].timestamp),
            records_scored: 0,
            layout: Layout::of(&basis.header),
            records_in_log: basis.earlier_records,
            basis,
            lock: None,
            files: None,
            repairs: Vec::new(),
        }
    }

    pub(super) fn basis(&self) -> &Basis {
        &self.basis
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Restores any file whose length or modification time shows that another program has changed
    /// it. Returns every repair that has been made since the last call.
    pub fn repair(&mut self) -> Vec<Repair> {
        for file in self.files.iter_mut().flat_map(OpenFiles::each) {
            #[expect(
                clippy::let_underscore_must_use,
                reason = "the next save checks the file again, and reports any failure"
            )]
            let _ = file.repair(Compare::LengthAndDate, &mut self.repairs);
        }
        std::mem::take(&mut self.repairs)
    }

    /// Whether the log still exists at the path where it was written. It does not if its folder has
    /// vanished.
    pub fn is_in_place(&self) -> bool {
        self.folder.join(EVENTS).exists()
    }

    /// Records that the current trial has run until `time`, with no event since the last save.
    pub fn note_time_used(&self, time: Micros) {
        time_used::write(&self.folder, self.records_in_log, time);
    }

    /// Closes the files and gives up the lock. The next `save` opens them again.
    pub(super) fn close(&mut self) {
        self.files = None;
        self.lock = None;
    }

    /// Writes every new record, without waiting for it to reach the disk. After a failure, call
    /// this again to retry.
    pub fn save(&mut self, records: &[Record]) -> Result<(), Error> {
        let new_records = &records[self.records_in_log..];
        if self.files.is_some() && new_records.is_empty() {
            return Ok(());
        }
        let has_trial_ended = new_records
            .iter()
            .any(|record| matches!(record.event, Event::TrialEnd { .. }));
        self.records_in_log = records.len();

        // The open files are put back only if everything succeeds, so that a retry opens the folder
        // afresh.
        let mut files = self.files.take();
        // The log is written first, so that even a failure in scoring cannot keep an event out of
        // it.
        if let Some(files) = &mut files {
            let events = log::encode(new_records);
            files.events.append(&events, &mut self.repairs)?;
        }
        let earlier_window = self.basis.manifest.window;
        self.score(records)?;
        let mut files = match files {
            Some(mut files) => {
                for table in &mut files.tables {
                    table.catch_up(&self.scores, &self.layout, &mut self.repairs)?;
                }
                if let Some(table) = files.pointer.take() {
                    let table = table.catch_up(&self.scores, &self.layout, &mut self.repairs)?;
                    files.pointer = Some(table);
                }
                if self.basis.manifest.window != earlier_window {
                    self.write_whole(MANIFEST, &self.basis.manifest.bytes())?;
                }
                files
            }
            None => self.open(records)?,
        };
        let is_over = self.scores.ending.is_some();
        if self.is_live() {
            self.check_and_flush(&mut files, has_trial_ended || is_over)?;
        }
        if is_over {
            self.finish(&mut files)?;
        }
        self.files = Some(files);
        Ok(())
    }

    fn score(&mut self, records: &[Record]) -> Result<(), FileError> {
        if self.scores.trials.is_empty() {
            let manifest = &mut self.basis.manifest;
            manifest.window = first_window(records).or(manifest.window);
        }
        for record in &records[self.records_scored..] {
            self.records_scored += 1;
            self.scores.apply(record).cannot("score", &self.folder)?;
        }
        Ok(())
    }

    /// Starts flushing the log to the disk. Between trials there is time to spare, so every byte of
    /// the open files is checked for changes first.
    fn check_and_flush(
        &mut self,
        files: &mut OpenFiles,
        is_between_trials: bool,
    ) -> Result<(), FileError> {
        if is_between_trials {
            for file in files.each() {
                file.repair(Compare::EveryByte, &mut self.repairs)?;
            }
        }
        files.events.sync_in_background()
    }

    /// Whether a person is playing this session now. Simulated and imported sessions are written in
    /// one go and can be made again, so they need no lock and do not wait for the disk.
    fn is_live(&self) -> bool {
        self.scores.header.origin.is_played()
    }

    /// Opens the session's files and brings them up to date, whatever state the folder is in.
    fn open(&mut self, records: &[Record]) -> Result<OpenFiles, Error> {
        fs::create_dir_all(&self.folder).cannot("create", &self.folder)?;
        // The lock is taken again if the folder has vanished, and the lock file with it.
        let holds_lock = self.lock.is_some() && is_running(&self.folder);
        if self.is_live() && !holds_lock {
            self.lock = Some(lock_session(&self.folder)?);
        }
        whole_files::undo_finish(&self.folder)?;
        let later_log = log::encode(&records[self.basis.earlier_records..]);
        let log = [&*self.basis.earlier_log, &later_log].concat();
        let events = AppendOnlyFile::open(self.folder.join(EVENTS), &log)?;
        for (name, bytes) in self.fixed_files() {
            let is_right = fs::read(self.folder.join(&name)).is_ok_and(|found| *found == *bytes);
            if !is_right {
                self.write_whole(&name, &bytes)?;
            }
        }
        let tables = GrowingTable::open_all(&self.folder, &self.scores, &self.layout)?;
        let pointer = PointerTable::open(&self.folder, &self.scores, &self.layout)?;
        #[expect(
            clippy::let_underscore_must_use,
            reason = "a nearly full disk must still take the data, and `verify` reports missing media"
        )]
        let _ = media::store_missing(&self.folder, &self.basis.assets);
        if self.is_live() {
            whole_files::sync_folders(&self.folder);
        }
        Ok(OpenFiles {
            events,
            tables,
            pointer,
        })
    }

    /// Returns the name and contents of each file that is written whole and does not grow.
    fn fixed_files(&self) -> Vec<(String, Arc<[u8]>)> {
        whole_files::fixed(&self.basis.manifest, &self.basis.copies)
    }

    fn finish(&mut self, files: &mut OpenFiles) -> Result<(), FileError> {
        if self.is_live() {
            for file in files.each() {
                file.sync()?;
            }
            if let Some(table) = &files.pointer {
                table.sync()?;
            }
            for (name, bytes) in self.fixed_files() {
                let repair = restore(&self.folder.join(name), &bytes)?;
                self.repairs.extend(repair);
            }
            time_used::remove(&self.folder);
        }
        let summary = tables::whole(DataTable::Summary, &self.scores, &self.layout);
        self.write_whole(&DataTable::Summary.file_name(), &summary)?;
        self.lock = None;
        if self.scores.status() == Status::Completed {
            self.write_whole(SEAL, seal::of(files.events.content()).as_bytes())?;
            whole_files::close_sealed(&self.folder);
        }
        Ok(())
    }

    fn write_whole(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.folder.join(name);
        if self.is_live() {
            replace(&path, bytes)
        } else {
            fs::write(&path, bytes).cannot("write", &path)
        }
    }
}
