//! A researcher's corrections, exclusions and notes for a session, made after it was recorded. The
//! log never changes: whatever reads a session applies the amendments on top of it.

mod backups;
pub mod file;
mod merge;

pub(in crate::data) use backups::most_amended;

use super::amendment::{Amendment, Subject};
use crate::base::time::rfc3339;
use crate::data::system::wall_time;
use crate::engine::measure::Scores;
use crate::engine::session::event::Header;

/// A session's amendments, oldest first. The `from` of each is the value that the log and the
/// earlier amendments give.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amendments(Vec<Amendment>);

impl Amendments {
    pub fn rows(&self) -> &[Amendment] {
        &self.0
    }

    /// Returns the reason why the session is excluded, or `None` if it is not excluded.
    pub fn exclusion(&self) -> Option<&str> {
        self.latest(Subject::Excluded)
            .filter(|reason| !reason.is_empty())
    }

    /// Returns the participant ID that is in the log, if an amendment has ever changed that ID.
    pub fn recorded_id(&self) -> Option<&str> {
        let first = self.about(Subject::ParticipantId).next()?;
        Some(&first.from)
    }

    /// Whether the session's participant ID or visit now differs from the one that was recorded.
    pub fn is_correction(&self) -> bool {
        self.has_changed(Subject::ParticipantId) || self.has_changed(Subject::Visit)
    }

    fn has_changed(&self, subject: Subject) -> bool {
        let recorded = self.about(subject).next().map(|first| first.from.as_str());
        recorded != self.latest(subject)
    }

    /// Returns the participant ID after all corrections. `recorded` is the header in the log.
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
        if let Some(group) = self.latest(Subject::Group) {
            let recorded = std::mem::replace(&mut header.group, group.to_owned());
            header.groups_alike.insert(recorded);
            header.groups_alike.remove(group);
        }
    }

    /// Applies the amendments to scores that were computed from the log alone.
    pub fn apply(&self, scores: &mut Scores) {
        self.correct(&mut scores.header);
        scores.is_corrected = self.is_correction();
        scores.has_corrected_group = self.has_changed(Subject::Group);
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

    /// Returns the value that a new amendment of this subject would replace. `recorded` is the
    /// header in the log.
    fn current(&self, subject: Subject, recorded: &Header) -> String {
        match (subject, self.latest(subject)) {
            (Subject::Note, _) | (Subject::Excluded, None) => String::new(),
            (_, Some(latest)) => latest.to_owned(),
            (Subject::ParticipantId, None) => recorded.participant_id.clone(),
            (Subject::Group, None) => recorded.group.clone(),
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
