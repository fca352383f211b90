//! Runs a recorder on a thread of its own. A network share can stop answering for minutes, and the
//! window must then be free to say so and to offer another folder.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::recorder::{Basis, Recorder};
use super::repair::Repair;
use super::worker::Worker;
use crate::base::time::Micros;
use crate::data::computer::relocations;
use crate::data::error::Error;
use crate::data::folder::continuation;
use crate::engine::session::event::Record;
use crate::files::{delete_tree, home, resolved};

/// A folder counts as hanging if it has not taken a few rows in this time.
const PATIENCE: Duration = Duration::from_secs(2);

/// How long a folder may take to receive a whole session, or to bring its end onto the disk.
const LONG_PATIENCE: Duration = Duration::from_secs(10);

/// A recorder whose folder is never touched on the caller's thread. Each method waits until its work
/// is done, or fails with `Error::Hanging`.
pub struct ThreadedRecorder {
    worker: Worker<Work>,
    basis: Basis,
    folder: PathBuf,
    /// The folder with its links followed.
    place: PathBuf,
    records_sent: usize,
    repairs: Vec<Repair>,
}

/// What the thread owns.
struct Work {
    recorder: Recorder,
    records: Vec<Record>,
}

impl ThreadedRecorder {
    pub fn new(recorder: Recorder) -> ThreadedRecorder {
        let place = resolved(recorder.folder());
        ThreadedRecorder::at(place, recorder)
    }

    fn at(place: PathBuf, recorder: Recorder) -> ThreadedRecorder {
        ThreadedRecorder {
            basis: recorder.basis().clone(),
            folder: recorder.folder().to_owned(),
            place,
            records_sent: 0,
            repairs: vec![],
            worker: Worker::start(Work {
                recorder,
                records: vec![],
            }),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn is_at_same_place(&self, other: &ThreadedRecorder) -> bool {
        self.place == other.place
    }

    /// Writes every new record. After a failure, call this again to retry.
    pub fn save(&mut self, records: &[Record]) -> Result<(), Error> {
        let has_ended = records.last().is_some_and(|last| last.event.ends_session());
        let is_first = self.records_sent == 0;
        let patience = if has_ended || is_first {
            LONG_PATIENCE
        } else {
            PATIENCE
        };
        self.check_is_answering()?;
        let new_records = records[self.records_sent..].to_vec();
        self.records_sent = records.len();
        self.run(patience, |work| {
            work.records.extend(new_records);
            work.recorder.save(&work.records)
        })?
    }

    /// Returns whether the log is still where it was written. If it is, this records that the
    /// current trial has run until `running_until`.
    pub fn check(&mut self, running_until: Option<Micros>) -> Result<bool, Error> {
        self.check_is_answering()?;
        self.run(PATIENCE, move |Work { recorder, .. }| {
            let is_in_place = recorder.is_in_place();
            if let Some(time) = running_until.filter(|_| is_in_place) {
                recorder.note_time_used(time);
            }
            is_in_place
        })
    }

    /// Returns every repair that has been made since the last call.
    pub fn take_repairs(&mut self) -> Vec<Repair> {
        std::mem::take(&mut self.repairs)
    }

    /// Writes the whole session under another data folder, and continues there. If that fails, the
    /// session keeps the folder that it had.
    pub fn move_to(&mut self, data: &Path, records: &[Record]) -> Result<(), Error> {
        // The new folder may be the old one, whose lock must then be free.
        self.close();
        let moved = self.copy_to(data, records, |_| Ok(()))?;
        let old = std::mem::replace(self, moved);
        if !old.is_at_same_place(self) {
            let new = self.folder.clone();
            let note =
                move |work: &mut Work| continuation::leave_note(work.recorder.folder(), &new);
            old.worker.run(PATIENCE, note);
        }
        Ok(())
    }

    /// Writes a copy of the whole session under another data folder, and remembers where it is.
    /// `prepare` is first called on the copy's thread, with the place of this recorder's folder.
    pub(super) fn copy_to(
        &self,
        data: &Path,
        records: &[Record],
        prepare: impl FnOnce(&Path) -> Result<(), Error> + Send + 'static,
    ) -> Result<ThreadedRecorder, Error> {
        let folder = self.basis.folder_under(data);
        let recorder = Recorder::new(folder.clone(), self.basis.clone(), records);
        let mut copy = ThreadedRecorder::at(folder, recorder);
        let old = self.place.clone();
        copy.place = copy.run(PATIENCE, move |work| {
            prepare(&old).map(|()| resolved(work.recorder.folder()))
        })??;
        copy.save(records)?;
        if !copy.is_at_same_place(self) {
            let session = self.basis.header.session_id;
            let [old, new] = [self.place.clone(), copy.place.clone()];
            // The user's settings may be on the share that hangs, so they get a thread of their own.
            let remember = move || relocations::remember(session, &old, &new);
            let remember = home::with_same_home(remember);
            Worker::start(()).run(PATIENCE, |()| remember());
        }
        Ok(copy)
    }

    /// Closes the files and gives up the lock. The next `save` opens them again.
    pub fn close(&self) {
        self.worker.run(PATIENCE, |work| work.recorder.close());
    }

    /// Deletes the folder of a copy, once the session is safe somewhere else.
    pub fn delete(self) {
        self.worker.run(PATIENCE, |Work { recorder, .. }| {
            recorder.close();
            #[expect(
                clippy::let_underscore_must_use,
                reason = "a leftover copy is not counted twice, and a withdrawal finds it"
            )]
            let _ = delete_tree(recorder.folder());
        });
    }

    fn check_is_answering(&self) -> Result<(), Error> {
        if self.worker.is_hanging() {
            return Err(Error::Hanging(self.folder.clone()));
        }
        Ok(())
    }

    /// Has a job done, after which any file that another program has changed is restored.
    fn run<R: Send + 'static>(
        &mut self,
        patience: Duration,
        job: impl FnOnce(&mut Work) -> R + Send + 'static,
    ) -> Result<R, Error> {
        let with_repairs = |work: &mut Work| (job(work), work.recorder.repair());
        let done = self.worker.run(patience, with_repairs);
        let (result, repairs) = done.ok_or_else(|| Error::Hanging(self.folder.clone()))?;
        self.repairs.extend(repairs);
        Ok(result)
    }
}

impl Drop for ThreadedRecorder {
    /// Waits for the lock to be given up, so that the session can be resumed or exported at once.
    fn drop(&mut self) {
        self.close();
    }
}
