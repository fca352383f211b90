//! The chosen study, as it was last read from the disk. Reading it is slow, and is done in the
//! background.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::StartScreenError;
use super::listed::ListedSession;
use super::progress::Progress;
use crate::data::studies::choice::Choice;
use crate::data::studies::library;
use crate::data::{KnownRoster, Roster, RosterEntry, name};
use crate::engine::session::event::Origin;
use crate::study::Protocol;

/// A session file, and what its data folder holds.
pub struct Study {
    pub protocol: Protocol,
    pub data: PathBuf,
    pub roster: Arc<Roster>,
    /// A session starts with this roster, unless the folder has changed since it was read.
    pub known_roster: KnownRoster,
    pub next_id: Option<String>,
    pub progress: Vec<Progress>,
    /// The names of the questions whose answers a de-identified data set leaves out unless asked.
    pub typed_questions: BTreeSet<String>,
    /// Warnings that the researcher should deal with before running anybody.
    pub warnings: Vec<String>,
    /// A hash that changes whenever a session is added, continued, amended or withdrawn.
    pub state_of_sessions: u64,
}

impl Study {
    /// Reads a study and its sessions, latest first. `data`, if given, overrides the study's own
    /// data folder.
    pub fn read(
        choice: &Choice,
        data: Option<PathBuf>,
    ) -> Result<(Study, Vec<ListedSession>), StartScreenError> {
        let protocol = choice.load()?;
        let data = library::data_folder(choice, &protocol, data);
        let mut known_roster = KnownRoster::default();
        let roster = known_roster.current(&data, &protocol.study)?;
        let next_id = roster.next_participant_id(&protocol);
        let warnings = warnings(&protocol, &data, &roster);
        let state_of_sessions = state_of(&roster);
        let with_shared_ids = roster.with_shared_ids();
        let list = |entry: RosterEntry| {
            let shares_id = with_shared_ids.contains(&entry.header.session_id);
            ListedSession::of(entry, shares_id.then_some("shared ID"))
        };
        let mut sessions: Vec<ListedSession> =
            roster.entries.iter().rev().cloned().map(list).collect();
        let study = Study {
            progress: Progress::of(&protocol, &sessions),
            warnings,
            state_of_sessions,
            typed_questions: typed_questions(&protocol),
            next_id,
            protocol,
            data,
            roster: roster.clone(),
            known_roster,
        };
        // Copies of withdrawn sessions are listed so that they can be deleted again. They are left
        // out of every count.
        let withdrawn = roster.withdrawn_copies.iter().cloned();
        sessions.extend(withdrawn.map(|entry| ListedSession::of(entry, Some("withdrawn"))));
        Ok((study, sessions))
    }

    /// Returns the folder that holds the study's sessions.
    pub fn folder(&self) -> PathBuf {
        name::study_folder(&self.data, &self.protocol.study)
    }

    pub fn results_folder(&self) -> PathBuf {
        name::results_folder(&self.folder())
    }
}

fn state_of(roster: &Roster) -> u64 {
    let mut hasher = DefaultHasher::new();
    for entry in &roster.entries {
        (
            &entry.folder,
            entry.log_length(),
            entry.amendments.rows().len(),
        )
            .hash(&mut hasher);
    }
    hasher.finish()
}

fn typed_questions(protocol: &Protocol) -> BTreeSet<String> {
    let plan = protocol.everything();
    let questions = plan.questions().cloned().chain(plan.trial_questions());
    let typed = questions.filter(|question| question.form.could_identify());
    typed.map(|question| question.name).collect()
}

fn warnings(protocol: &Protocol, data: &Path, roster: &Roster) -> Vec<String> {
    let mut warnings = Vec::new();
    // A data folder is created when it is needed, so there is a warning only if the folder above it
    // is missing.
    if data.parent().is_some_and(|parent| !parent.exists()) {
        warnings.push(format!(
            "the data folder {} is not there. If it is on a drive, connect that first",
            data.display()
        ));
    }
    let lost_groups = roster.lost_groups(protocol, Origin::Participant);
    warnings.extend(lost_groups.iter().map(ToString::to_string));
    warnings.extend(protocol.warnings.iter().map(ToString::to_string));
    warnings
}
