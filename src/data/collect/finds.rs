//! What a search of the sources has found, and the reading of files of pieces into it.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::refusal::Refusal;
use super::spool::{Content, Spool};
use crate::data::receive::{MAX_LOG_BYTES, RowFault};
use crate::engine::log::{PIECE_START, Piece, Ticket};

/// One piece may hold a whole log, which JSON makes longer.
const MAX_LINE_BYTES: u64 = 2 * MAX_LOG_BYTES as u64;

/// The greatest size of a row, which is that of a request to the server.
const MAX_ROW_BYTES: usize = 1_000_000;

/// All that has been found. A path may lead through archives, and serves only to be shown.
pub struct Finds {
    pub spool: Spool,
    /// The files of each session folder, by their names.
    pub folders: BTreeMap<PathBuf, BTreeMap<String, Content>>,
    /// The pieces of each session, by the tab that wrote them.
    pub pieces: BTreeMap<(Uuid, String), Pieces>,
    /// The files in studies' media folders, by their hashes.
    pub media: BTreeMap<String, Content>,
    /// What each study's folder records of withdrawals.
    pub withdrawals: BTreeMap<PathBuf, Withdrawals>,
}

/// The pieces that one tab wrote for one session.
#[derive(Default)]
pub struct Pieces {
    /// The first file that had any.
    pub path: PathBuf,
    /// The ticket and the first row.
    pub start: Option<(Ticket, Content)>,
    /// Where the rows are in the spool.
    pub rows: Vec<Range<u64>>,
}

/// The names of a study folder's marks, and its withdrawals.csv.
#[derive(Default)]
pub struct Withdrawals {
    pub marks: Vec<String>,
    pub record: Option<Content>,
}

impl Finds {
    pub fn new(spool: Spool) -> Finds {
        Finds {
            spool,
            folders: BTreeMap::new(),
            pieces: BTreeMap::new(),
            media: BTreeMap::new(),
            withdrawals: BTreeMap::new(),
        }
    }

    /// Takes every piece that is whole, and then fails for the first line that is not.
    pub fn take_pieces(&mut self, mut text: impl BufRead, path: &Path) -> Result<(), Refusal> {
        let mut first_fault = None;
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            match (&mut text)
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line)? as u64
            {
                0 => break,
                MAX_LINE_BYTES => return Err(RowFault::TooLarge.into()),
                _ => {}
            }
            let line = String::from_utf8_lossy(&line);
            // A piece may follow another on its line, if that one was cut off or an editor has joined them.
            for (start, _) in line.match_indices(PIECE_START) {
                match Piece::parse(&line[start..]) {
                    Ok(piece) => self.take_piece(piece, path)?,
                    Err(fault) => first_fault = first_fault.or(Some(Refusal::Piece(number, fault))),
                }
            }
        }
        first_fault.map_or(Ok(()), Err)
    }

    fn take_piece(&mut self, piece: Piece, path: &Path) -> Result<(), Refusal> {
        if piece.rows.lines().any(|row| row.len() > MAX_ROW_BYTES) {
            return Err(RowFault::NotAsWritten.into());
        }
        let range = self.spool.add(piece.rows.as_bytes())?;
        let new = || Pieces {
            path: path.into(),
            ..Pieces::default()
        };
        let pieces = self
            .pieces
            .entry((piece.session, piece.tab))
            .or_insert_with(new);
        if let (Some(ticket), Some(end)) = (piece.ticket, piece.rows.find('\n')) {
            let first_row = Content::Spooled(range.start..range.start + end as u64 + 1);
            pieces.start.get_or_insert((ticket, first_row));
        }
        match pieces.rows.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => pieces.rows.push(range),
        }
        Ok(())
    }
}
