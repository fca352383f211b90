//! Keeps each row in the browser's storage, and sends it until the server has it on disk.

use std::collections::BTreeMap;

use uuid::Uuid;

use super::retry::Retry;
use super::storage::Storage;
use crate::engine::log;
use crate::engine::session::event::Record;
use crate::player::time::HostTime;
use crate::web::protocol::Receipt;

const WAITING: &str = "hanoi:rows:";

/// Rows that the server has refused are kept under this name, and are not sent again.
const REFUSED: &str = "hanoi:refused:";

/// The number of rows in each refused parcel is kept under this name until the session's log tells of
/// them, which is usually after a reload.
const UNREPORTED: &str = "hanoi:unreported:";

/// A batch takes no further parcel beyond this size. A browser finishes a request for a page that
/// has been closed only if it is small.
const BATCH_BYTES: usize = 40_000;

/// Rows that one tab has logged together.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Parcel {
    session: Uuid,
    /// The numbers of the first row and of the last.
    first: u64,
    last: u64,
    tab: String,
}

/// The rows that the server has not acknowledged, of any session that this browser has played.
#[derive(Default)]
pub struct Outbox {
    parcels: BTreeMap<Parcel, String>,
    retries: BTreeMap<Uuid, Retry>,
    /// The parcels of each request that is under way, by its ID.
    under_way: BTreeMap<u32, Vec<Parcel>>,
}

impl Parcel {
    fn parse(entry: &str) -> Option<Parcel> {
        let parts: Vec<&str> = entry.strip_prefix(WAITING)?.split(':').collect();
        let [session, first, last, tab] = parts[..] else {
            return None;
        };
        Some(Parcel {
            session: session.parse().ok()?,
            first: first.parse().ok()?,
            last: last.parse().ok()?,
            tab: tab.into(),
        })
    }

    fn entry(&self, prefix: &str) -> String {
        let Parcel {
            session,
            first,
            last,
            tab,
        } = self;
        format!("{prefix}{session}:{first}:{last}:{tab}")
    }
}

/// The beginning of the name of each entry that one of a session's parcels has under `prefix`.
fn entries_of(prefix: &str, session: Uuid) -> String {
    format!("{prefix}{session}:")
}

impl Outbox {
    /// Takes over the rows that other tabs, or this one before a reload, have left in the storage.
    pub fn adopt(&mut self, storage: &Storage) {
        for (entry, rows) in storage.entries() {
            if let Some(parcel) = Parcel::parse(entry) {
                self.parcels.insert(parcel, rows.clone());
            }
        }
    }

    pub fn add(&mut self, session: Uuid, tab: &str, records: &[Record], storage: &mut Storage) {
        let (Some(first), Some(last)) = (records.first(), records.last()) else {
            return;
        };
        let parcel = Parcel {
            session,
            first: first.seq,
            last: last.seq,
            tab: tab.into(),
        };
        let rows = log::encode_text(records);
        storage.set(parcel.entry(WAITING), rows.clone());
        self.parcels.insert(parcel, rows);
    }

    /// The number of the first of a session's rows that is waiting.
    pub fn first_waiting(&self, session: Uuid) -> Option<u64> {
        Some(self.of(session).next()?.0.first)
    }

    pub fn is_failing(&self, session: Uuid) -> bool {
        self.first_waiting(session).is_some()
            && self.retries.get(&session).is_some_and(Retry::is_failing)
    }

    /// Reports, once, how many of a session's rows have been refused.
    pub fn take_refused(session: Uuid, storage: &mut Storage) -> usize {
        let counts = storage.starting_with(entries_of(UNREPORTED, session));
        let rows = counts.flat_map(|(_, count)| count.parse::<usize>()).sum();
        storage.remove_starting_with(entries_of(UNREPORTED, session));
        rows
    }

    /// When a batch is next due.
    pub fn next_due(&self) -> Option<HostTime> {
        let due = |session| self.retries.get(&session)?.due();
        self.sessions().into_iter().filter_map(due).min()
    }

    /// The sessions whose next batch is due. Each counts as under way from now on.
    pub fn take_due(&mut self, now: HostTime) -> Vec<Uuid> {
        let mut sessions = self.sessions();
        sessions.retain(|&session| self.retries.entry(session).or_default().begin(now));
        sessions
    }

    /// Returns the rows for the request with this ID: the session's earliest, and as many as follow
    /// from the same tab.
    pub fn pack(&mut self, session: Uuid, id: u32) -> Option<String> {
        let mut packed: Vec<Parcel> = Vec::new();
        let mut rows = String::new();
        for (parcel, its_rows) in self.of(session) {
            let follows = |last: &Parcel| parcel.first == last.last + 1 && parcel.tab == last.tab;
            let fits = rows.is_empty() || rows.len() + its_rows.len() <= BATCH_BYTES;
            if packed.last().is_none_or(follows) && fits {
                packed.push(parcel.clone());
                rows.push_str(its_rows);
            }
        }
        packed.first()?;
        self.under_way.insert(id, packed);
        Some(rows)
    }

    /// Takes the answer to a request, if it was a batch. Returns its session and its receipt,
    /// unless it has to be sent again. `playing` is the session that this tab is running.
    pub fn take_reply(
        &mut self,
        id: u32,
        body: Option<&str>,
        now: HostTime,
        playing: Option<Uuid>,
        storage: &mut Storage,
    ) -> Option<(Uuid, Receipt)> {
        let sent = self.under_way.remove(&id)?;
        let Parcel { session, tab, .. } = sent.first()?.clone();
        let is_playing = playing == Some(session);
        let receipt = body.and_then(|body| serde_json::from_str(body).ok());
        let Some(receipt) = receipt.filter(|receipt| *receipt != Receipt::Unknown || !is_playing)
        else {
            self.retries.entry(session).or_default().fail(now);
            return None;
        };
        self.retries.remove(&session);
        match receipt {
            Receipt::Stored { farewell: Some(_) } => {
                self.delete(|parcel| sent.contains(parcel), storage);
                storage.remove_starting_with(entries_of(UNREPORTED, session));
            }
            Receipt::Stored { farewell: None } | Receipt::Stray => {
                self.delete(|parcel| sent.contains(parcel), storage);
            }
            Receipt::Withdrawn => {
                self.delete(|parcel| parcel.session == session, storage);
                for prefix in [REFUSED, UNREPORTED] {
                    storage.remove_starting_with(entries_of(prefix, session));
                }
            }
            // The tab that is running the session has all its rows, and adds those that are missing.
            Receipt::Missing { .. } if is_playing => {}
            // The rows stay in the storage, in case the session comes back to this browser.
            Receipt::Unknown | Receipt::NotYours => {
                self.parcels.retain(|parcel, _| parcel.session != session);
            }
            Receipt::Missing { .. } | Receipt::Forked | Receipt::Refused(_) => {
                self.set_aside(session, &tab, storage);
            }
        }
        Some((session, receipt))
    }

    fn of(&self, session: Uuid) -> impl Iterator<Item = (&Parcel, &String)> {
        let parcels = self.parcels.iter();
        parcels.filter(move |(parcel, _)| parcel.session == session)
    }

    fn sessions(&self) -> Vec<Uuid> {
        let mut sessions = Vec::from_iter(self.parcels.keys().map(|parcel| parcel.session));
        sessions.dedup();
        sessions
    }

    fn delete(&mut self, is_done: impl Fn(&Parcel) -> bool, storage: &mut Storage) {
        for (parcel, _) in self.parcels.extract_if(.., |parcel, _| is_done(parcel)) {
            storage.remove(parcel.entry(WAITING));
        }
    }

    fn set_aside(&mut self, session: Uuid, tab: &str, storage: &mut Storage) {
        let is_refused = |parcel: &Parcel| parcel.session == session && parcel.tab == tab;
        for (parcel, rows) in self.parcels.extract_if(.., |parcel, _| is_refused(parcel)) {
            storage.set(parcel.entry(REFUSED), rows);
            storage.remove(parcel.entry(WAITING));
            let count = parcel.last + 1 - parcel.first;
            storage.set(parcel.entry(UNREPORTED), count.to_string());
        }
    }
}
