//! A single amendment, and how it is put into words.

use crate::base::keyword::keyword_enum;

keyword_enum! {
    /// What an amendment changes.
    Subject { ParticipantId, Visit, Group, Excluded, Note }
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
            Subject::Group if from.is_empty() => write!(f, "it was put in the group {to}"),
            Subject::Group => write!(f, "the group was corrected from {from} to {to}"),
            Subject::Excluded if to.is_empty() => write!(f, "it was included again"),
            Subject::Excluded => write!(f, "it was excluded: {to}"),
            Subject::Note => write!(f, "a note was added: {to}"),
        }
    }
}
