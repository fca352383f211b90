//! Writes a session's folder as the session goes. It keeps the whole log, so that it can start again anywhere.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::{self, Growing};
use super::sync::Syncer;
use super::{EVENTS, LOCK, MANIFEST, MOVED, Manifest, SEAL, SESSION_FILE, Stored, log, name};
use crate::digest::sha256;
use crate::error::{Error, OnPath, Result};
use crate::measure::{Cell, Layout, Row, Scores, Table, codebook};
use crate::protocol::source::{self, Source};
use crate::session::Session;
use crate::session::event::{Event, Origin, Status};
use crate::table::write::{self, BOM};
use crate::time::Timestamp;

pub struct Recorder {
    folder: PathBuf,
    manifest: Manifest,
    /// The session file and what it names.
    copies: BTreeMap<String, Arc<[u8]>>,
    log: Vec<u8>,
    /// How many records are in `log`, and how many have been scored.
    encoded: usize,
    scored: usize,
    scores: Scores,
    layout: Layout,
    lock: Option<File>,
    /// `None` before the first write, and after one has failed.
    files: Option<Files>,
}

struct Files {
    events: Growing,
    moves: Growing,
    trials: Growing,
    syncer: Option<Syncer>,
}

impl Recorder {
    /// Makes a new folder under `data`, and writes all that the session has so far.
    pub fn create(data: &Path, session: &Session, source: Option<&Source>) -> Result<Recorder> {
        let mut copies = BTreeMap::new();
        if let Some(source) = source {
            copies.extend(
                source.attached.iter().map(|(name, bytes)| (source::stored_name(name), bytes.clone())),
            );
            copies.insert(SESSION_FILE.to_owned(), source.bytes.as_slice().into());
        }
        let hashes = copies.iter().map(|(name, bytes)| (name.clone(), sha256(bytes))).collect();
        let mut recorder = Recorder::new(session, Manifest::new(session, hashes), copies);
        recorder.move_to(data, session)?;
        Ok(recorder)
    }

    /// Takes over a session that was cut. Nothing is written until it is saved.
    pub fn resume(folder: &Path, now: Timestamp) -> Result<(Recorder, Session)> {
        // Once to refuse without touching the folder, and again when nobody else can be writing.
        let folder = Stored::open_unfinished(folder)?.folder;
        let lock = file::lock_session(&folder)?;
        let (stored, manifest) = (Stored::open_unfinished(&folder)?, Manifest::read(&folder)?);
        if manifest.session.session_id != stored.scores.header.session_id {
            return Err(Error::Input(format!("{} is another session's", folder.join(MANIFEST).display())));
        }
        let names = manifest.files.keys().filter(|name| source::file_name(name) == *name);
        let copies =
            names.filter_map(|name| Some((name.clone(), fs::read(folder.join(name)).ok()?.into()))).collect();
        let encoded = stored.records.len();
        let session = Session::resume(manifest.plan.clone(), stored.scores.header, stored.records, now);
        let fresh = Recorder::new(&session, manifest, copies);
        Ok((Recorder { folder, log: stored.log, encoded, lock: Some(lock), ..fresh }, session))
    }

    fn new(session: &Session, manifest: Manifest, copies: BTreeMap<String, Arc<[u8]>>) -> Recorder {
        Recorder {
            folder: PathBuf::new(),
            scores: Scores::new(session.header().clone(), manifest.clock_anchor),
            layout: Layout::new(&session.header().questions),
            manifest,
            copies,
            log: log::header(),
            encoded: 0,
            scored: 0,
            lock: None,
            files: None,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The stored copy of a file that the session file names.
    pub fn copy_of(&self, name: &str) -> Option<&[u8]> {
        self.copies.get(&source::stored_name(name)).map(|bytes| &**bytes)
    }

    /// Writes everything under another data folder. If that fails too, the session keeps the folder it had.
    pub fn move_to(&mut self, data: &Path, session: &Session) -> Result<()> {
        let new = name::session_folder(data, &self.scores.header, self.manifest.clock_anchor);
        let old = std::mem::replace(&mut self.folder, new);
        (self.files, self.lock) = (None, None);
        if let Err(cause) = self.save(session) {
            (self.folder, self.lock) = (old, None);
            return Err(cause);
        }
        if old != self.folder && old.join(EVENTS).exists() {
            // A full disk usually still takes the file's name, which is what matters.
            let _ = fs::write(
                old.join(MOVED),
                std::path::absolute(&self.folder).unwrap_or_default().to_string_lossy().as_bytes(),
            );
        }
        Ok(())
    }

    /// Hands every new record to the operating system. After a failure, calling it again retries.
    pub fn save(&mut self, session: &Session) -> Result<()> {
        if self.files.is_some() && self.encoded == session.records().len() {
            return Ok(());
        }
        let events = log::encode(&session.records()[self.encoded..]);
        self.log.extend(&events);
        self.encoded = session.records().len();
        self.files = Some(self.write(session, &events)?);
        Ok(())
    }

    fn write(&mut self, session: &Session, events: &[u8]) -> Result<Files> {
        let (mut files, had_window) = (self.files.take(), self.manifest.window);
        // The log comes first, so that not even a fault in scoring can keep an event from it.
        files.iter_mut().try_for_each(|files| files.events.append(events))?;
        let [moves, trials] = self.score(session)?;
        let files = match files {
            Some(mut files) => {
                files.moves.append(&moves)?;
                files.trials.append(&trials)?;
                if self.manifest.window != had_window {
                    self.write_whole(MANIFEST, &self.manifest.bytes())?;
                }
                files
            }
            None => self.open()?,
        };
        files.syncer.iter().try_for_each(Syncer::request).cannot("write", &files.events.path)?;
        if session.is_over() {
            self.finish(&files)?;
        }
        files.events.check_in_place()?;
        Ok(files)
    }

    /// The new rows of moves.csv and trials.csv.
    fn score(&mut self, session: &Session) -> Result<[Vec<u8>; 2]> {
        let (mut moves, mut trials) = (Vec::new(), Vec::new());
        for record in &session.records()[self.scored..] {
            self.scored += 1;
            self.scores.apply(record).cannot("score", &self.folder)?;
            match (Table::of(&record.event), &record.event) {
                _ if !self.is_live() => {}
                (Some(table @ Table::Moves), _) => {
                    moves.extend(rows(self.scores.last_row(table, &self.layout)))
                }
                (Some(table @ Table::Trials), _) => {
                    trials.extend(rows(self.scores.last_row(table, &self.layout)))
                }
                (_, Event::Window(window)) if self.scores.trials.is_empty() => {
                    self.manifest.window = Some(*window)
                }
                _ => {}
            }
        }
        Ok([moves, trials])
    }

    /// Simulated and imported sessions arrive whole and can be made again, so they need not wait for the disk.
    fn is_live(&self) -> bool {
        matches!(self.scores.header.origin, Origin::Participant | Origin::Pilot)
    }

    /// Brings the folder up to date, whatever state it is in.
    fn open(&mut self) -> Result<Files> {
        fs::create_dir_all(&self.folder).cannot("create", &self.folder)?;
        // The folder may have vanished with the lock in it.
        if self.is_live() && !(self.lock.is_some() && file::is_running(&self.folder)) {
            self.lock = Some(file::lock_session(&self.folder)?);
        }
        let (seal, summary) = (self.folder.join(SEAL), self.folder.join(Table::Summary.file_name()));
        if let Ok(stale) = fs::read(&seal) {
            file::set_aside(&seal, &stale)?;
            fs::remove_file(&seal).cannot("remove", &seal)?;
        }
        // Neither is there in a new folder. A summary is written anew at each end.
        let _ = (fs::remove_file(summary), file::set_read_only(&self.folder.join(EVENTS), false));
        let grow = |name: &str, content: &[u8]| Growing::open(self.folder.join(name), content);
        let events = grow(EVENTS, &self.log)?;
        self.write_whole(MANIFEST, &self.manifest.bytes())?;
        let [moves, trials] =
            [Table::Moves, Table::Trials].map(|table| grow(&table.file_name(), &self.table(table)));
        self.write_whole(codebook::FILE, &codebook::csv(&self.layout.codebook(&log::columns()), b','))?;
        self.copies.iter().try_for_each(|(name, bytes)| self.write_whole(name, bytes))?;
        let syncer =
            self.is_live().then(|| Syncer::start(&events.file)).transpose().cannot("write", &events.path)?;
        for folder in self.folder.ancestors().take(3).filter(|_| self.is_live()) {
            // A new file survives a power cut only if its folder is synced. Windows has no such call, and no need.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(Files { events, moves: moves?, trials: trials?, syncer })
    }

    fn finish(&mut self, files: &Files) -> Result<()> {
        [&files.events, &files.moves, &files.trials]
            .into_iter()
            .filter(|_| self.is_live())
            .try_for_each(Growing::sync)?;
        self.write_whole(&Table::Summary.file_name(), &self.table(Table::Summary))?;
        self.lock = None;
        if self.scores.status() == Status::Completed {
            self.write_whole(SEAL, format!("{}  {EVENTS}\n", sha256(&self.log)).as_bytes())?;
            // Some drives have no permissions, and the seal still shows any change.
            let _ = (file::set_read_only(&files.events.path, true), fs::remove_file(self.folder.join(LOCK)));
        }
        Ok(())
    }

    fn write_whole(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        if self.is_live() {
            file::replace(&path, bytes)
        } else {
            fs::write(&path, bytes).cannot("write", &path)
        }
    }

    fn table(&self, table: Table) -> Vec<u8> {
        [BOM, &write::rows([self.layout.names(table)]), &rows(self.scores.rows(table, &self.layout))].concat()
    }
}

fn rows<'a>(rows: impl IntoIterator<Item = Row<'a>>) -> Vec<u8> {
    write::rows(rows.into_iter().map(|row| row.iter().map(Cell::text).collect::<Vec<_>>()))
}
