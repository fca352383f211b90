//! Writes a session's folder as the session goes. It keeps the whole log, so that it can start again anywhere.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::growing::{Growing, Scrutiny};
use super::{EVENTS, LOCK, MANIFEST, MOVED, Manifest, SEAL, Stored, file, log, name};
use crate::digest::sha256;
use crate::error::{Error, OnPath, Result};
use crate::measure::{Cell, DataTable, Layout, Row, Scores, codebook};
use crate::protocol::Source;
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
    /// Repairs that the session has not yet been told of.
    news: Vec<String>,
}

struct Files {
    events: Growing,
    moves: Growing,
    trials: Growing,
}

impl Files {
    fn each(&mut self) -> [&mut Growing; 3] {
        [&mut self.events, &mut self.moves, &mut self.trials]
    }
}

impl Recorder {
    /// Makes a new folder under `data`, and writes all that the session has so far.
    pub fn create(data: &Path, session: &Session, source: Option<&Source>) -> Result<Recorder> {
        let copies = source.map(super::copies::of).unwrap_or_default();
        let hashes = copies
            .iter()
            .map(|(name, bytes)| (name.clone(), sha256(bytes)))
            .collect();
        let mut recorder = Recorder::new(session, Manifest::new(session, hashes), copies);
        recorder.move_to(data, session)?;
        Ok(recorder)
    }

    /// Takes over a session that was cut. Nothing is written until it is saved, so a refusal changes nothing.
    pub fn resume(folder: &Path, now: Timestamp) -> Result<(Recorder, Session)> {
        let stored = Stored::open_unfinished(folder)?;
        let folder = stored.folder;
        let manifest = Manifest::read(&folder)?;
        if manifest.session.session_id != stored.scores.header.session_id {
            return Err(Error::Input(format!(
                "{} is another session's",
                folder.join(MANIFEST).display()
            )));
        }
        check_rewritable(&folder)?;
        let lock = file::lock_session(&folder)?;
        // Again, now that nobody else can be writing.
        let stored = Stored::open_unfinished(&folder)?;
        let copies = manifest.copies(&folder);
        let encoded = stored.records.len();
        let session = Session::resume(
            manifest.plan.clone(),
            stored.scores.header,
            stored.records,
            now,
        );
        let fresh = Recorder::new(&session, manifest, copies);
        Ok((
            Recorder {
                folder,
                log: stored.log,
                encoded,
                lock: Some(lock),
                ..fresh
            },
            session,
        ))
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
            news: Vec::new(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Restores any file that another program has plainly changed, and says what has been restored since the
    /// last call.
    pub fn repairs(&mut self) -> Vec<String> {
        for file in self.files.iter_mut().flat_map(Files::each) {
            // The next save looks again, and reports a failure.
            let _ = file.repair(Scrutiny::LengthAndDate, &mut self.news);
        }
        std::mem::take(&mut self.news)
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
                std::path::absolute(&self.folder)
                    .unwrap_or_default()
                    .to_string_lossy()
                    .as_bytes(),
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
        let mut files = self.files.take();
        let had_window = self.manifest.window;
        // The log comes first, so that not even a fault in scoring can keep an event from it.
        if let Some(files) = &mut files {
            files.events.append(events, &mut self.news)?;
        }
        let [moves, trials] = self.score(session)?;
        let mut files = match files {
            Some(mut files) => {
                files.moves.append(&moves, &mut self.news)?;
                files.trials.append(&trials, &mut self.news)?;
                if self.manifest.window != had_window {
                    self.write_whole(MANIFEST, &self.manifest.bytes())?;
                }
                files
            }
            None => self.open()?,
        };
        if self.is_live() {
            let is_result_due = !trials.is_empty() || session.is_over();
            if is_result_due {
                files
                    .each()
                    .into_iter()
                    .try_for_each(|file| file.repair(Scrutiny::EveryByte, &mut self.news))?;
            }
            files.events.sync_in_background()?;
        }
        if session.is_over() {
            self.finish(&mut files)?;
        }
        Ok(files)
    }

    /// The new rows of moves.csv and trials.csv.
    fn score(&mut self, session: &Session) -> Result<[Vec<u8>; 2]> {
        let (mut moves, mut trials) = (Vec::new(), Vec::new());
        for record in &session.records()[self.scored..] {
            self.scored += 1;
            self.scores.apply(record).cannot("score", &self.folder)?;
            match (DataTable::of(&record.event), &record.event) {
                _ if !self.is_live() => {}
                (Some(table @ DataTable::Moves), _) => {
                    moves.extend(rows(self.scores.last_row(table, &self.layout)))
                }
                (Some(table @ DataTable::Trials), _) => {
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
        matches!(
            self.scores.header.origin,
            Origin::Participant | Origin::Pilot
        )
    }

    /// Brings the folder up to date, whatever state it is in.
    fn open(&mut self) -> Result<Files> {
        fs::create_dir_all(&self.folder).cannot("create", &self.folder)?;
        // The folder may have vanished with the lock in it.
        if self.is_live() && !(self.lock.is_some() && file::is_running(&self.folder)) {
            self.lock = Some(file::lock_session(&self.folder)?);
        }
        let (seal, summary) = (
            self.folder.join(SEAL),
            self.folder.join(DataTable::Summary.file_name()),
        );
        if let Ok(stale) = fs::read(&seal) {
            file::set_aside(&seal, &stale)?;
            fs::remove_file(&seal).cannot("remove", &seal)?;
        }
        // A summary is written anew at each end.
        if summary.exists() {
            fs::remove_file(&summary).cannot("remove", &summary)?;
        }
        // A new folder has no log, and one that stays read-only fails to open below.
        let _ = file::set_read_only(&self.folder.join(EVENTS), false);
        let grow = |name: &str, content: &[u8]| Growing::open(self.folder.join(name), content);
        let events = grow(EVENTS, &self.log)?;
        for (name, bytes) in self.fixed_files() {
            if !fs::read(self.folder.join(&name)).is_ok_and(|found| *found == *bytes) {
                self.write_whole(&name, &bytes)?;
            }
        }
        let moves = grow(&DataTable::Moves.file_name(), &self.table(DataTable::Moves))?;
        let trials = grow(
            &DataTable::Trials.file_name(),
            &self.table(DataTable::Trials),
        )?;
        for folder in self.folder.ancestors().take(3).filter(|_| self.is_live()) {
            // A new file survives a power cut only if its folder is synced. Windows has no such call, and no need.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(Files {
            events,
            moves,
            trials,
        })
    }

    /// The files that do not grow, by name.
    fn fixed_files(&self) -> Vec<(String, Arc<[u8]>)> {
        let codebook = codebook::csv(&self.layout.codebook(&log::columns()), b',');
        let own = [
            (MANIFEST.into(), self.manifest.bytes().into()),
            (codebook::FILE.into(), codebook.into()),
        ];
        own.into_iter().chain(self.copies.clone()).collect()
    }

    fn finish(&mut self, files: &mut Files) -> Result<()> {
        if self.is_live() {
            files.each().into_iter().try_for_each(|file| file.sync())?;
            for (name, bytes) in self.fixed_files() {
                self.news
                    .extend(file::restore(&self.folder.join(name), &bytes)?);
            }
        }
        self.write_whole(
            &DataTable::Summary.file_name(),
            &self.table(DataTable::Summary),
        )?;
        self.lock = None;
        if self.scores.status() == Status::Completed {
            self.write_whole(
                SEAL,
                format!("{}  {EVENTS}\n", sha256(&self.log)).as_bytes(),
            )?;
            // Some drives have no permissions, and the seal still shows any change.
            let _ = (
                file::set_read_only(files.events.path(), true),
                fs::remove_file(self.folder.join(LOCK)),
            );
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

    fn table(&self, table: DataTable) -> Vec<u8> {
        [
            BOM,
            &write::rows([self.layout.names(table)]),
            &rows(self.scores.rows(table, &self.layout)),
        ]
        .concat()
    }
}

/// Refuses a folder in which a resume would fail half-way, as when a spreadsheet holds one of its tables.
fn check_rewritable(folder: &Path) -> Result<()> {
    file::check_writable(folder)?;
    let log = folder.join(EVENTS);
    // A log that was sealed and then cut short is still read-only, and is made writable again.
    if !fs::metadata(&log).is_ok_and(|log| log.permissions().readonly()) {
        file::check_openable(&log)?;
    }
    let others = DataTable::ALL
        .map(DataTable::file_name)
        .into_iter()
        .chain([MANIFEST.into(), codebook::FILE.into()]);
    others
        .map(|name| folder.join(name))
        .try_for_each(|path| file::check_openable(&path))
}

fn rows<'a>(rows: impl IntoIterator<Item = Row<'a>>) -> Vec<u8> {
    write::rows(
        rows.into_iter()
            .map(|row| row.iter().map(Cell::text).collect::<Vec<_>>()),
    )
}
