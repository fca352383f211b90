//! What can be wrong with a session's amendments.

use std::path::PathBuf;

/// Something wrong in amendments.csv, which keeps its rows from being applied.
#[derive(Clone, Debug, thiserror::Error)]
pub enum AmendmentFault {
    #[error("{0}")]
    NoTable(String),
    #[error("it needs the columns {}", .0.join(", "))]
    MissingColumn(&'static [&'static str]),
    #[error("row {row}: `what` must be one of {}", known.join(", "))]
    UnknownSubject {
        row: usize,
        known: &'static [&'static str],
    },
    #[error("row {row}: `{to}` is not a valid {what}")]
    BadValue {
        row: usize,
        what: String,
        to: String,
    },
    #[error(
        "row {row}: `from` is `{from}`, but until then {what} was `{current}`. Has the file been \
         edited, or copied from another session?"
    )]
    WrongFrom {
        row: usize,
        what: String,
        from: String,
        current: String,
    },
}

/// Two copies of one session that have been amended in different ways.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{0} and {1} are copies of one session, with amendments that differ. Move the wrong copy \
     out of the data folder"
)]
pub struct ConflictingAmendments(pub PathBuf, pub PathBuf);
