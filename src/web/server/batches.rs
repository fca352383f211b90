//! Takes the rows that browsers deliver, and says goodbye when a session's last row is stored.

use std::sync::Arc;

use uuid::Uuid;

use super::error::{Notice, Unanswered};
use super::service::Service;
use super::sessions::Slot;
use crate::base::sync::lock;
use crate::data::receive::{ReceiveError, Receiver, RowFault};
use crate::data::{BrowserAccess, RosterEntry};
use crate::engine::session::event::{Header, Status};
use crate::web::protocol::{Batch, Farewell, Receipt};

impl Service {
    /// Stores some rows. The receipt says that they are stored only once they are on the disk.
    pub fn receive(&self, batch: &Batch) -> Result<Receipt, Unanswered> {
        let slot = match self.find(batch.session)? {
            Ok(slot) => slot,
            Err(receipt) => return Ok(receipt),
        };
        let access = BrowserAccess::read(&slot.folder)?;
        let is_holder = access.is_for(batch.session, &batch.key);
        if !is_holder && !access.was_for(batch.session, &batch.key) {
            return Ok(Receipt::NotYours);
        }
        slot.batches.take()?;
        let stored = slot.with(|receiver| {
            if !is_holder || receiver.is_overtaken_in_lab(&batch.rows) {
                receiver.keep_stray(&batch.rows)?;
                return Ok((receiver, Receipt::Stray));
            }
            let earlier_ending = receiver.ending();
            let receiver = receiver.receive(&batch.rows, access.reopened_after)?;
            let ending = receiver.ending();
            if let Some(status) = ending.filter(|_| earlier_ending.is_none()) {
                self.tell(Notice::Ended(status));
            }
            let farewell = ending.map(|status| self.farewell(receiver.header(), status));
            Ok((receiver, Receipt::Stored { farewell }))
        });
        Ok(match stored {
            Ok(receipt) => receipt,
            Err(ReceiveError::Rows(RowFault::Gap { stored })) => Receipt::Missing { stored },
            Err(ReceiveError::Rows(fault)) => {
                let cause = fault.to_string();
                self.tell(Notice::Refused {
                    session: batch.session.to_string(),
                    cause: cause.escape_debug().to_string(),
                });
                match fault {
                    RowFault::Fork(_) => Receipt::Forked,
                    _ => Receipt::Refused(cause),
                }
            }
            Err(cause) => return Err(cause.into()),
        })
    }

    /// Lets `look` read a session's log.
    pub(super) fn with_receiver<T>(
        &self,
        entry: &RosterEntry,
        look: impl FnOnce(&Receiver) -> T,
    ) -> Result<T, ReceiveError> {
        self.sessions.slot(entry).with(|receiver| {
            let result = look(&receiver);
            Ok((receiver, result))
        })
    }

    pub(super) fn farewell(&self, header: &Header, status: Status) -> Farewell {
        Farewell::new(header, status, &self.protocol().online)
    }

    /// Finds a session, or else the receipt that says why there is none.
    fn find(&self, session: Uuid) -> Result<Result<Arc<Slot>, Receipt>, Unanswered> {
        if let Some(slot) = self.sessions.known(session) {
            return Ok(Ok(slot));
        }
        self.lookups.take()?;
        let mut roster = lock(&self.roster);
        roster.refresh(self.protocol())?;
        let mut entries = roster.whole().entries.iter();
        Ok(
            match entries.find(|entry| entry.header.session_id == session) {
                Some(entry) => Ok(self.sessions.slot(entry)),
                None if roster.whole().has_withdrawn(session) => Err(Receipt::Withdrawn),
                None => Err(Receipt::Unknown),
            },
        )
    }
}
