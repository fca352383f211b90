//! What a researcher has said of a session since it was recorded. The log stays as it is, and
//! readers lay these over it.

mod amend;
mod file;

pub use amend::{Change, amend};
pub use file::Flaw;

use crate::base::keyword::keyword_enum;
use crate::engine::measure::Scores;
use crate::engine::session::event::Header;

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
    /// For `Excluded` it is the reason, or empty to include the session again.
    pub to: String,
}

/// A session's amendments, oldest first. Each follows from the log and those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amendments(Vec<Amendment>);

impl Amendments {
    pub fn rows(&self) -> &[Amendment] {
        &self.0
    }

    /// The reason, if the session is excluded.
    pub fn exclusion(&self) -> Option<&str> {
        self.latest(Subject::Excluded)
            .filter(|reason| !reason.is_empty())
    }

    /// The ID in the log, if it has ever been corrected.
    pub fn recorded_id(&self) -> Option<&str> {
        let first = self.about(Subject::ParticipantId).next()?;
        Some(&first.from)
    }

    /// Whether the ID or the visit is not the one that was recorded.
    pub fn is_correction(&self) -> bool {
        [Subject::ParticipantId, Subject::Visit]
            .into_iter()
            .any(|subject| {
                let recorded = self.about(subject).next().map(|first| first.from.as_str());
                recorded != self.latest(subject)
            })
    }

    /// The ID as it stands now. `recorded` is the log's header.
    pub(super) fn id_of(&self, recorded: &Header) -> String {
        self.current(Subject::ParticipantId, recorded)
    }

    pub(super) fn correct(&self, header: &mut Header) {
        if let Some(id) = self.latest(Subject::ParticipantId) {
            header.participant_id = id.to_owned();
        }
        if let Some(Ok(visit)) = self.latest(Subject::Visit).map(str::parse) {
            header.visit = visit;
        }
    }

    /// Lays them over the scores of the log.
    pub fn apply(&self, scores: &mut Scores) {
        self.correct(&mut scores.header);
        scores.is_corrected = self.is_correction();
        scores.exclusion = self.exclusion().map(String::from);
        let notes = self.about(Subject::Note).map(|note| note.to.clone());
        scores.notes.extend(notes);
    }

    /// What the next amendment of this subject would change. `recorded` is the log's header.
    fn current(&self, subject: Subject, recorded: &Header) -> String {
        match (subject, self.latest(subject)) {
            (Subject::Note, _) | (Subject::Excluded, None) => String::new(),
            (_, Some(latest)) => latest.to_owned(),
            (Subject::ParticipantId, None) => recorded.participant_id.clone(),
            (Subject::Visit, None) => recorded.visit.to_string(),
        }
    }

    fn latest(&self, subject: Subject) -> Option<&str> {
        Some(&self.about(subject).next_back()?.to)
    }

    fn about(&self, subject: Subject) -> impl DoubleEndedIterator<Item = &Amendment> {
        self.0.iter().filter(move |row| row.what == subject)
    }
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
