//! The sessions that browsers are playing, with their logs and their progress.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use uuid::Uuid;

use super::limits::{Allowance, BATCHES};
use crate::base::sync::lock;
use crate::data::RosterEntry;
use crate::data::receive::{ReceiveError, Receiver};
use crate::engine::session::event::Status;

/// A session's log is kept in memory until it has been silent for this long.
const KEPT_OPEN: Duration = Duration::from_secs(5 * 60);

/// How far one session has got.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub id: String,
    pub visit: u32,
    /// How many trials have ended.
    pub trials: usize,
    pub ending: Option<Status>,
    pub first_heard: Instant,
    pub last_heard: Instant,
}

/// Every session that has been heard from.
#[derive(Default)]
pub struct Sessions(Mutex<HashMap<Uuid, Arc<Slot>>>);

/// What is kept of one session.
pub struct Slot {
    pub folder: PathBuf,
    /// The session's checked log. It is read again after a silence, and after any failure.
    receiver: Mutex<Option<Receiver>>,
    pub batches: Allowance,
    progress: Mutex<Progress>,
}

impl Sessions {
    pub fn progress(&self) -> Vec<Progress> {
        let slots = lock(&self.0);
        let mut all = Vec::from_iter(slots.values().map(|slot| lock(&slot.progress).clone()));
        all.sort_by_key(|progress| progress.first_heard);
        all
    }

    /// Frees the logs of silent sessions, and forgets the sessions that have been deleted.
    pub fn close_silent(&self) {
        let slots = lock(&self.0).clone();
        for (session, slot) in slots {
            if !slot.folder.exists() {
                lock(&self.0).remove(&session);
            } else if lock(&slot.progress).last_heard.elapsed() > KEPT_OPEN {
                *lock(&slot.receiver) = None;
            }
        }
    }

    pub fn known(&self, session: Uuid) -> Option<Arc<Slot>> {
        let slot = lock(&self.0).get(&session).cloned();
        slot.filter(|slot| slot.folder.exists())
    }

    pub fn slot(&self, entry: &RosterEntry) -> Arc<Slot> {
        let new = || {
            Arc::new(Slot {
                folder: entry.folder.clone(),
                receiver: Mutex::default(),
                batches: Allowance::new(BATCHES),
                progress: Mutex::new(Progress {
                    id: entry.header.participant_id.clone(),
                    visit: entry.header.visit,
                    trials: 0,
                    ending: None,
                    first_heard: Instant::now(),
                    last_heard: Instant::now(),
                }),
            })
        };
        let mut slots = lock(&self.0);
        let slot = slots.entry(entry.header.session_id).or_insert_with(new);
        if slot.folder != entry.folder {
            *slot = new();
        }
        slot.clone()
    }
}

impl Slot {
    /// Lends the session's log to `work`. If that fails or panics, the log is read again next time.
    pub fn with<T>(
        &self,
        work: impl FnOnce(Receiver) -> Result<(Receiver, T), ReceiveError>,
    ) -> Result<T, ReceiveError> {
        let mut kept = lock(&self.receiver);
        let receiver = match kept.take().filter(Receiver::is_current) {
            Some(receiver) => receiver,
            None => Receiver::open(&self.folder)?,
        };
        let (receiver, result) = work(receiver)?;
        let trials = receiver
            .scores()
            .into_iter()
            .flat_map(|scores| &scores.trials);
        let mut progress = lock(&self.progress);
        progress.trials = trials.filter(|score| score.trial.outcome.is_some()).count();
        progress.ending = receiver.ending();
        progress.last_heard = Instant::now();
        *kept = progress.ending.is_none().then_some(receiver);
        Ok(result)
    }
}
