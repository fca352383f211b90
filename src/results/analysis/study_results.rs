//! Reads the results of all the sessions of a data set.

use uuid::Uuid;

use super::main_results::MainResults;
use super::session::SessionResult;
use super::sheet::Sheet;
use crate::data::{DataSet, DataSetOutcome, Member, Progress};

/// The sessions of a data set that could be read, sorted by study, participant and visit.
pub struct StudyResults {
    sessions: Vec<SessionResult>,
    /// The UUID of each session. A de-identified session does not have its own.
    ids: Vec<Uuid>,
    pub outcome: DataSetOutcome,
}

impl StudyResults {
    /// `go_on` is called after each session, and stops the reading by returning an error.
    pub fn read<E>(
        data_set: &DataSet,
        progress: Progress,
        go_on: impl Fn() -> Result<(), E>,
    ) -> Result<StudyResults, E> {
        let mut sessions = Vec::new();
        let mut ids = Vec::new();
        let prepare = |member: &Member, scores| (member.session_id(), SessionResult::of(&scores));
        let outcome = data_set.each(progress, prepare, |(id, session)| {
            ids.push(id);
            sessions.push(session);
            go_on()
        })?;
        Ok(StudyResults {
            sessions,
            ids,
            outcome,
        })
    }

    /// The main results of the sessions that belong to this study.
    pub fn main_results(&self, study: &str) -> MainResults {
        let is_analysed =
            |session: &&SessionResult| session.header.study == study && !session.is_superseded;
        MainResults::of(&Vec::from_iter(self.sessions.iter().filter(is_analysed)))
    }

    /// How many of the sessions were simulated, or were pilots.
    pub fn not_real(&self) -> usize {
        self.sessions
            .iter()
            .filter(|session| !session.header.origin.is_real())
            .count()
    }

    pub fn sheet(&self, session: Uuid) -> Option<Sheet> {
        let place = self.ids.iter().position(|&id| id == session)?;
        Some(Sheet::of(&self.sessions[place], &self.sessions))
    }
}
