//! Pieces: the form in which a package's rows travel, to JATOS or in a file that is handed in.
//!
//! A piece is one line of JSON, all in ASCII, so that no database or editor changes it. Pieces may
//! be repeated, may overlap, and may come in any order.

use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;
use uuid::Uuid;

use super::decode::{NewerFormat, check_format};
use crate::base::digest::sha256;
use crate::engine::session::event::DATA_FORMAT;

/// The text that every piece begins with. The number of its data format follows.
pub const PIECE_START: &str = "{\"hanoi_lab\":";

/// Some rows of a session's log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub session: Uuid,
    /// The tab that wrote the piece. Each tab begins with row 1, so its pieces are a whole copy of
    /// the log.
    pub tab: String,
    /// The number of the first row.
    pub first: usize,
    /// The piece that has row 1 carries the ticket.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ticket: Option<Ticket>,
    pub rows: String,
}

/// What a browser's header leaves out, and is needed to draw the session's plan again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub study: String,
    /// The fingerprint of the study's files.
    pub version: String,
    /// The group's position in the session file, so that a participant does not see its name.
    pub group: usize,
    pub latin_row: Option<usize>,
}

/// Why a line is not a piece.
#[derive(Debug, thiserror::Error)]
pub enum PieceFault {
    #[error("it is cut off or damaged")]
    Damaged,
    #[error("it has been changed since the page wrote it")]
    Changed,
    #[error(transparent)]
    Newer(#[from] NewerFormat),
}

#[derive(Deserialize)]
struct Line<'a> {
    hanoi_lab: u32,
    #[serde(borrow)]
    piece: &'a RawValue,
    check: &'a str,
}

impl Piece {
    pub fn line(&self) -> String {
        let mut piece = String::new();
        for unit in json!(self).to_string().encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..0x7f) => piece.push(byte.into()),
                _ => piece += &format!("\\u{unit:04x}"),
            }
        }
        let check = check_of(&piece);
        format!("{PIECE_START}{DATA_FORMAT},\"piece\":{piece},\"check\":\"{check}\"}}\n")
    }

    /// Reads the piece that a text begins with.
    pub fn parse(text: &str) -> Result<Piece, PieceFault> {
        let mut lines = serde_json::Deserializer::from_str(text).into_iter::<Line>();
        let line = lines
            .next()
            .and_then(Result::ok)
            .ok_or(PieceFault::Damaged)?;
        check_format(&line.hanoi_lab.into())?;
        if line.check != check_of(line.piece.get()) {
            return Err(PieceFault::Changed);
        }
        serde_json::from_str(line.piece.get()).map_err(|_| PieceFault::Damaged)
    }
}

/// The check shows damage and careless editing. It cannot show a forgery, because a participant has
/// all that the page has.
fn check_of(piece: &str) -> String {
    format!("{:.12}", sha256(piece.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_is_one_line_of_ascii_and_any_change_to_its_rows_shows() {
        let piece = Piece {
            session: Uuid::nil(),
            tab: "t".into(),
            first: 2,
            ticket: None,
            rows: "2,17.5,汉 😀 \"ü\"\r\n".into(),
        };
        let line = piece.line();
        assert!(line.is_ascii() && line.starts_with(PIECE_START) && line.lines().count() == 1);
        assert_eq!(Piece::parse(&line).unwrap(), piece);
        let fault = |line: &str| Piece::parse(line).unwrap_err().to_string();
        assert!(fault(&line.replace("17.5", "11.5")).contains("changed"));
        assert!(fault(&line[..60]).contains("cut off"));
        assert!(fault(&line.replacen(":3,", ":99,", 1)).contains("newer"));
    }
}
