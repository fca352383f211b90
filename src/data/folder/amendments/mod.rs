//! What a researcher has said of a session since it was recorded. The log stays as it is, and
//! readers lay these over it.

mod backups;
pub mod file;

pub(in crate::data) use backups::most_amended;

use super::amendment::{Amendment, Subject};
use crate::base::time::{rfc3339, wall_time};
use crate::engine::measure::Scores;
use crate::engine::session::event::Header;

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
    pub(in crate::data) fn id_of(&self, recorded: &Header) -> String {
        self.current(Subject::ParticipantId, recorded)
    }

    pub(in crate::data) fn correct(&self, header: &mut Header) {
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

    /// Adds an amendment, unless it would change nothing. `recorded` is the header in the log.
    pub(in crate::data) fn add(&mut self, what: Subject, to: String, recorded: &Header) {
        let from = self.current(what, recorded);
        if from != to {
            let when = rfc3339(wall_time());
            self.0.push(Amendment {
                when,
                what,
                from,
                to,
            });
        }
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
