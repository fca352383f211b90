//! Writes, reads and checks a session's log, events.csv. Each record is one line of the file, so a
//! crash can leave only the last record incomplete.

mod column;
mod decode;
mod encode;
mod order;
mod piece;

pub use column::columns;
pub use decode::{
    LogFault, LogFaultKind, NewerFormat, check_format, decode, decode_from, first_number,
    split_torn,
};
pub use encode::{encode, encode_text, header, is_as_written};
pub use order::OrderCheck;
pub use piece::{PIECE_START, Piece, PieceFault, Ticket};
