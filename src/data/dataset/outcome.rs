//! What an analyst is told after an export or a report: how many sessions were used, the notes
//! about them, and why others were left out.

use std::path::{Path, PathBuf};

use crate::base::english::counted;
use crate::data::error::{ConflictingAmendments, Error};
use crate::data::folder::warning::Warning;
use crate::data::roster::shared_ids::{MissedCorrection, SharedId};
use crate::engine::session::event::Origin;

/// Information about a data set, or about what was done to make it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Note {
    #[error("{folder}: {warning}")]
    Session { folder: PathBuf, warning: Warning },
    #[error("{copy} is a copy of {original}, and counts once")]
    Copy { copy: PathBuf, original: PathBuf },
    #[error("left out {}", sessions(*.0, Origin::Pilot))]
    PilotsLeftOut(usize),
    #[error("left out {}", sessions(*.0, Origin::Simulated))]
    SimulatedLeftOut(usize),
    #[error("left out {}", counted(*.0, "excluded session"))]
    ExcludedLeftOut(usize),
    #[error("this includes {}", sessions(*.0, Origin::Simulated))]
    SimulatedIncluded(usize),
    #[error(
        "{study} was run from {count} different versions of its session file. The column \
         session_file_sha256 and the report show which version each session used"
    )]
    Versions { study: String, count: usize },
    #[error(
        "in {study}, the group `{former}` was renamed to `{present}`, so all its sessions are \
         listed under `{present}`"
    )]
    GroupRenamed {
        study: String,
        former: String,
        present: String,
    },
    #[error(
        "in {question}, the code of `{choice}` lies off the scale, so it is empty in values and \
         means. The answers still show that choice's text"
    )]
    OffTheScale { question: String, choice: String },
    #[error("{participant} has {count} sessions for visit {visit} of {study}")]
    RepeatedVisit {
        study: String,
        participant: String,
        visit: u32,
        count: usize,
    },
    #[error("{participant} has sessions in more than one group of {study}")]
    SeveralGroups { study: String, participant: String },
    #[error(
        "this joins {0} studies, which may use the same IDs for different people: see the column \
         `study`"
    )]
    SeveralStudies(usize),
    #[error(
        "where a visit was run more than once, the wide table and the report's results use the \
         first session that was completed, or the first session if none was. In the other tables, \
         that visit's other sessions have `superseded` 1"
    )]
    OneOfSeveral,
    #[error("left out {0}, which is a copy of a session that has been withdrawn: delete it")]
    Withdrawn(PathBuf),
    #[error("made the key {0}: keep it private, and use it again to get the same codes")]
    NewKey(PathBuf),
    #[error(
        "the data is de-identified. Fields, answers and tags that were kept: {}. Typed answers that \
         were emptied, because they could identify somebody: {}",
        names_or_none(kept),
        names_or_none(emptied)
    )]
    Deidentified {
        /// The columns that the study itself defines (fields, answers and tags) and that keep their
        /// values.
        kept: Vec<String>,
        emptied: Vec<String>,
    },
    #[error("before you share {folder}, look at what else it holds: {}", names.join(", "))]
    OtherFiles { folder: PathBuf, names: Vec<String> },
}

impl Note {
    /// Whether the note names neither a person nor a path, so that it may appear in a de-identified
    /// report.
    pub fn is_anonymous(&self) -> bool {
        match self {
            Note::Session { .. }
            | Note::Copy { .. }
            | Note::RepeatedVisit { .. }
            | Note::SeveralGroups { .. }
            | Note::OtherFiles { .. }
            | Note::Withdrawn(_)
            | Note::NewKey(_) => false,
            Note::PilotsLeftOut(_)
            | Note::SimulatedLeftOut(_)
            | Note::ExcludedLeftOut(_)
            | Note::SimulatedIncluded(_)
            | Note::Versions { .. }
            | Note::OffTheScale { .. }
            | Note::GroupRenamed { .. }
            | Note::SeveralStudies(_)
            | Note::OneOfSeveral
            | Note::Deidentified { .. } => true,
        }
    }
}

/// Why a session is left out of a data set.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SessionFault {
    #[error(transparent)]
    Unreadable(Error),
    #[error(
        "{0} and {1} conflict: they are copies of one session, with logs that differ. Move the \
         wrong copy out of the data folder"
    )]
    ConflictingCopies(PathBuf, PathBuf),
    #[error(
        "{0}\nAll visits with that ID are left out. If these are different people, give each \
         their own ID, in all of their visits. If one person did the visit again, exclude all but \
         one of these sessions"
    )]
    SharedId(SharedId),
    #[error(transparent)]
    ConflictingAmendments(ConflictingAmendments),
    #[error(transparent)]
    MissedCorrection(MissedCorrection),
}

/// The result of reading all the sessions of a data set.
#[derive(Clone, Debug, Default)]
pub struct DataSetOutcome {
    /// How many sessions were used.
    pub sessions: usize,
    pub notes: Vec<Note>,
    /// Why each of the other sessions could not be used.
    pub faults: Vec<SessionFault>,
}

impl DataSetOutcome {
    pub fn summary(&self, out: &Path) -> String {
        let sessions = counted(self.sessions, "session");
        format!("wrote {sessions} to {}", out.display())
    }

    /// Returns the faults and then the notes, each after a line break. `describe` puts a note into
    /// words, so that the command line and the window can each add their own remedy.
    pub fn details(&self, describe: impl Fn(&Note) -> String) -> String {
        let faults = self.faults.iter().map(ToString::to_string);
        let lines = faults.chain(self.notes.iter().map(describe));
        lines.map(|line| format!("\n{line}")).collect()
    }
}

fn sessions(count: usize, origin: Origin) -> String {
    counted(count, &format!("{origin} session"))
}

fn names_or_none(names: &[String]) -> String {
    if names.is_empty() {
        return "none".to_owned();
    }
    names.join(", ")
}
