//! Keeps a package's rows, and passes them on as pieces: to JATOS, or into a file to hand in.

use uuid::Uuid;

use super::kept::Kept;
use super::{APPEND, Package, Step, Waiting, answer};
use crate::engine::log::{self, Piece};
use crate::engine::session::event::{Event, Origin, Record, Status};
use crate::web::page::commands::Download;
use crate::web::page::storage::Storage;
use crate::web::protocol::{Batch, Farewell, Receipt};

/// A file has pieces of so many rows, so that one which is cut off still gives the earlier ones.
const ROWS_IN_A_PIECE: usize = 100;

/// Rows that are on their way to JATOS.
pub struct Upload {
    session: Uuid,
    /// The number of the last row.
    last: usize,
    ending: Option<Status>,
}

impl Package {
    pub(super) fn receive(&mut self, batch: &Batch, storage: &mut Storage) -> Step {
        let session = batch.session;
        let Some(kept) = Kept::find(storage, self.bundle.id, session) else {
            return answer(&Receipt::Unknown);
        };
        if let farewell @ Some(_) = kept.farewell {
            return answer(&Receipt::Stored { farewell });
        }
        let upload = match keep(&kept, batch, storage) {
            Ok(upload) => upload,
            Err(receipt) => return answer(&receipt),
        };
        let uploaded = self.uploaded.get(&session).copied().unwrap_or(0);
        if !self.is_on_jatos() || uploaded >= upload.last {
            return self.acknowledge(&upload, storage);
        }
        let rows = kept.rows(storage)[uploaded..upload.last].concat();
        let piece = self.piece(&kept, uploaded + 1, rows);
        Step::Ask(APPEND, piece, Waiting::Upload(upload))
    }

    /// Gives the receipt for rows that have gone as far as they can. Once JATOS has a session's last
    /// row, the browser keeps only enough to show the last page again.
    pub(super) fn acknowledge(&mut self, upload: &Upload, storage: &mut Storage) -> Step {
        let package = self.bundle.id;
        let uploaded = self.uploaded.entry(upload.session).or_default();
        *uploaded = upload.last.max(*uploaded);
        let kept = Kept::find(storage, package, upload.session);
        let (Some(status), Some(mut kept)) = (upload.ending, kept) else {
            return answer(&Receipt::Stored { farewell: None });
        };
        let mut is_pilot = false;
        if let Some(header) = &kept.header {
            kept.farewell = Some(Farewell::new(header, status, &self.bundle.study.online));
            is_pilot = header.origin == Origin::Pilot;
        }
        kept.set_plan(storage, None);
        if self.is_on_jatos() {
            kept.header = None;
            kept.delete_rows(storage);
        }
        // A researcher may test their study again under the same ID.
        if is_pilot {
            kept.delete(storage, package);
        } else {
            kept.write(storage, package);
        }
        let farewell = kept.farewell;
        answer(&Receipt::Stored { farewell })
    }

    /// The name of the file that holds a session's rows.
    pub fn file_name(&self, session: Uuid, storage: &Storage) -> Option<String> {
        let header = Kept::find(storage, self.bundle.id, session)?.header?;
        let id = header
            .participant_id
            .replace(|sign: char| !sign.is_alphanumeric(), "-");
        Some(format!("{id}-{:.8}.txt", session.to_string()))
    }

    /// The file to hand in. `records` are those of a session that this tab is still playing.
    pub fn file(
        &self,
        session: Uuid,
        records: Option<&[Record]>,
        storage: &Storage,
    ) -> Option<Download> {
        let kept = Kept::find(storage, self.bundle.id, session)?;
        let log = match records {
            Some(records) => log::encode_text(records),
            None => kept.rows(storage).concat(),
        };
        let rows = Vec::from_iter(log.split_inclusive('\n'));
        let pieces = (1..)
            .step_by(ROWS_IN_A_PIECE)
            .zip(rows.chunks(ROWS_IN_A_PIECE));
        Some(Download {
            name: self.file_name(session, storage)?,
            text: pieces
                .map(|(first, rows)| self.piece(&kept, first, rows.concat()))
                .collect(),
        })
    }

    fn piece(&self, kept: &Kept, first: usize, rows: String) -> String {
        let piece = Piece {
            session: kept.session,
            tab: format!("{:.8}", self.tab),
            first,
            ticket: (first == 1).then(|| kept.ticket.clone()),
            rows,
        };
        piece.line()
    }
}

/// Adds a batch to the rows in the storage, or else returns the receipt that says why not.
fn keep(kept: &Kept, batch: &Batch, storage: &mut Storage) -> Result<Upload, Receipt> {
    let first = log::first_number(&batch.rows).unwrap_or(1) as usize;
    let records = log::decode_from(first as u64, batch.rows.as_bytes());
    let records = records.map_err(|fault| Receipt::Refused(fault.to_string()))?;
    let stored = kept.rows(storage);
    let Some(known) = stored.get(first - 1..) else {
        let stored = stored.len() as u64;
        return Err(Receipt::Missing { stored });
    };
    let rows = batch.rows.split_inclusive('\n');
    if rows.clone().zip(known).any(|(row, &own)| row != own) {
        return Err(Receipt::Forked);
    }
    for (seq, row) in (first..).zip(rows).skip(known.len()) {
        kept.set_row(storage, seq, row);
    }
    Ok(Upload {
        session: kept.session,
        last: first - 1 + records.len(),
        ending: records.last().and_then(|record| match record.event {
            Event::SessionEnd { status } => Some(status),
            _ => None,
        }),
    })
}
