//! Why a session folder cannot be made, read or resumed.

use std::path::PathBuf;
use std::sync::Arc;

use super::amendments::Flaw;
use super::collection::KeyError;
use super::lost_groups::LostGroup;
use super::outcome::HOLDS_NO_DATA;
use super::repeats::{LeftBehind, SharedId};
use super::{CollectionOutcome, EVENTS, SEAL};
use crate::base::english::{counted, suggestion};
use crate::engine::log::{Damage, NewerFormat};
use crate::files::{FileError, ReadError};
use crate::study::NoneLeft;

/// A failure of the store.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0} is running in another window")]
    Running(PathBuf),

    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("{log}, {damage}")]
    DamagedLog { log: PathBuf, damage: Damage },
    #[error("{0}, as a whole: it has changed since its SHA-256 was recorded in {SEAL}")]
    BrokenSeal(PathBuf),
    #[error("{manifest}: {cause}")]
    DamagedManifest {
        manifest: PathBuf,
        cause: Arc<dyn std::error::Error + Send + Sync>,
    },
    #[error("{manifest}: {cause}")]
    NewerManifest {
        manifest: PathBuf,
        cause: NewerFormat,
    },
    #[error("{path}: {flaw}")]
    DamagedAmendments { path: PathBuf, flaw: Flaw },
    #[error("{0} is another session's")]
    ForeignManifest(PathBuf),
    #[error("{0}: {HOLDS_NO_DATA}")]
    Empty(PathBuf),
    #[error("{0} is complete: there is nothing to resume")]
    Complete(PathBuf),
    #[error("{0} was imported, and cannot be resumed here")]
    Imported(PathBuf),
    #[error("{folder} cannot be resumed: the session went on in {place}")]
    WentOnElsewhere { folder: PathBuf, place: String },
    #[error("{0} and {1} conflict: they are one session, with logs that differ. Move one away")]
    ConflictingCopies(PathBuf, PathBuf),
    #[error("{0} and {1} are one session, with amendments that differ. Move one away")]
    ConflictingAmendments(PathBuf, PathBuf),
    #[error(
        "{0}\nNo visit of that ID is used. Correct the ID of each that is somebody else, in all \
         their visits. If one person did the visit again, exclude all but one"
    )]
    SharedId(SharedId),
    #[error(transparent)]
    LeftBehind(LeftBehind),

    #[error("cannot look for sessions in {folder}: {cause}")]
    Search {
        folder: PathBuf,
        cause: Arc<walkdir::Error>,
    },
    #[error("{0} is not a session folder: it has no {EVENTS}")]
    NotASession(PathBuf),
    #[error("{folder} holds {count} sessions: name one, such as {first}")]
    SeveralSessions {
        folder: PathBuf,
        count: usize,
        first: PathBuf,
    },
    #[error("there are no sessions to use in {folder}{}", lines_after(outcome))]
    NoSessionsToUse {
        folder: PathBuf,
        outcome: CollectionOutcome,
    },
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error("{}. If the IDs tell nobody who took part, add --ids-are-anonymous", traceable(*.0))]
    Traceable(usize),
    #[error("there is no question `{name}` to keep: {}", advice(name, emptied))]
    NothingToKeep { name: String, emptied: Vec<String> },
    #[error("somebody withdrew while this was being written, so it was not kept. Make it again")]
    WithdrawnMeanwhile,

    #[error(
        "there is no session of {id} in {folder}. If their folder was deleted by hand, make every \
         export and report again"
    )]
    NobodyCalled { id: String, folder: PathBuf },
    #[error("{id} is in several studies ({}), and may be several people: name one study's folder", studies.join(", "))]
    InSeveralStudies { id: String, studies: Vec<String> },
    #[error(
        "{folder} holds more than a session, such as {stranger}, so nothing is deleted. Give the \
         session's files a folder of their own"
    )]
    MoreThanASession { folder: PathBuf, stranger: PathBuf },
    #[error(
        "{0}\nNothing is deleted. Give each an ID of its own, and then withdraw those that you mean"
    )]
    SeveralPeople(SharedId),
    #[error("their folders have changed since they were listed, so nothing was deleted. Try again")]
    ChangedSinceListing,

    #[error(
        "{id} has been run in {there}, and would be taken for somebody new in {here}. Use that \
         data folder, or move their sessions here. If this is somebody else, give them another ID"
    )]
    ParticipantElsewhere {
        id: String,
        there: PathBuf,
        here: PathBuf,
    },
    #[error(
        "this study's sessions are in {there}, and this one would go to {here}. Name the folder \
         that you mean with --data, or with `data_dir` in the session file"
    )]
    StudyElsewhere { there: PathBuf, here: PathBuf },

    #[error(transparent)]
    NoFreshProblems(#[from] NoneLeft),
    #[error("no block of the study runs in visit {0}")]
    EmptyVisit(u32),
    #[error(transparent)]
    UnknownGroup(UnknownGroup),
    #[error(
        "{lost}. If `{empty}` is a new group, put its first participant there with `hanoi run \
         --group`"
    )]
    GroupRenamed { lost: LostGroup, empty: String },
    #[error(
        "{participant} was in a group before, but {group} If it has been renamed, list its old name \
         under its `formerly`. Otherwise choose one with --group"
    )]
    FormerGroupGone {
        participant: String,
        group: UnknownGroup,
    },
}

/// A group that the session file does not have.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no group `{name}`: {}", advice(name, known))]
pub struct UnknownGroup {
    pub name: String,
    pub known: Vec<String>,
}

impl Error {
    /// Whether the user's call or file is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        !matches!(
            self,
            Error::File(_)
                | Error::Key(KeyError::File(_))
                | Error::Running(_)
                | Error::WithdrawnMeanwhile
        )
    }
}

fn advice(name: &str, known: &[String]) -> String {
    let known: Vec<&str> = known.iter().map(String::as_str).collect();
    suggestion(name, &known)
}

/// Why so many sessions cannot be de-identified.
pub fn traceable(sessions: usize) -> String {
    format!(
        "the codes of {} could be traced back to their IDs, because their groups, orders or waits \
         follow from the ID and from a seed that can be known or guessed, or from the order in \
         which people came",
        counted(sessions, "session")
    )
}

fn lines_after(outcome: &CollectionOutcome) -> String {
    let faults = outcome.faults.iter().map(|fault| format!("\n{fault}"));
    let notes = outcome.notes.iter().map(|note| format!("\n{note}"));
    faults.chain(notes).collect()
}
