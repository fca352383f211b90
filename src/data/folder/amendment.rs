//! One row of amendments.csv, and what can be wrong with that file.

use std::path::PathBuf;

use strum::VariantNames;

use crate::base::keyword::keyword_enum;

keyword_enum! {
    /// What an amendment changes.
    Subject { ParticipantId, Visit, Excluded, Note }
}

/// One row of amendments.csv.
#[derive(Clone, Debug, PartialEq)]
pub struct Amendment {
    pub when: String,
    pub what: Subject,
    pub from: String,
    /// The new value. In an exclusion this is the reason, and an empty reason includes the session
    /// again.
    pub to: String,
}

impl std::fmt::Display for Amendment {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Amendment { from, to, .. } = self;
        match self.what {
            Subject::ParticipantId => write!(f, "the ID was corrected from {from} to {to}"),
            Subject::Visit => write!(f, "the visit was corrected from {from} to {to}"),
            Subject::Excluded if to.is_empty() => write!(f, "it was included again"),
            Subject::Excluded => write!(f, "it was excluded: {to}"),
            Subject::Note => write!(f, "a note was added: {to}"),
        }
    }
}

pub(super) const COLUMNS: [&str; 4] = ["when", "what", "from", "to"];

/// Something wrong in amendments.csv, which keeps its rows from being applied.
#[derive(Clone, Debug, thiserror::Error)]
pub enum AmendmentFault {
    #[error("{0}")]
    NoTable(String),
    #[error("it needs the columns {}", COLUMNS.join(", "))]
    MissingColumn,
    #[error("row {row}: `what` must be one of {}", Subject::VARIANTS.join(", "))]
    UnknownSubject { row: usize },
    #[error("row {row}: `{to}` is not a valid {what}")]
    BadValue {
        row: usize,
        what: Subject,
        to: String,
    },
    #[error(
        "row {row}: `from` is `{from}`, but until then {what} was `{current}`. Has the file been \
         edited, or copied from another session?"
    )]
    WrongFrom {
        row: usize,
        what: Subject,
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
