//! Why a participant cannot be enrolled.

use std::path::PathBuf;

use crate::base::english::{counted, series, suggestion};
use crate::engine::blueprint::OutOfProblems;

/// A reason why the next session cannot be given a group and a plan.
#[derive(Clone, Debug, thiserror::Error)]
pub enum EnrolError {
    #[error(
        "{id} has been run in {there}, and would be treated as a new participant in {here}. Use \
         the first folder, or move their sessions to the second. If this is somebody else, give \
         them another ID"
    )]
    ParticipantElsewhere {
        id: String,
        there: PathBuf,
        here: PathBuf,
    },
    #[error("this study's sessions are in {there}, but this session would be stored in {here}")]
    StudyElsewhere { there: PathBuf, here: PathBuf },
    #[error(
        "this station has no session of {id}, and its own IDs begin with {prefix} and have the form \
         of {example}. If {id} began on another computer, first collect that computer's sessions here"
    )]
    OtherStation {
        id: String,
        prefix: String,
        example: String,
    },
    #[error(
        "there is no session of {id} here, and IDs like it are given out by the station {prefix}. If \
         {id} began there, first collect that station's sessions here"
    )]
    StationsId { id: String, prefix: String },
    #[error(transparent)]
    NoFreshProblems(#[from] OutOfProblems),
    #[error("no block of the study runs in visit {0}")]
    EmptyVisit(u32),
    #[error(
        "a new participant's group must be named: it is {}",
        series(known, "or")
    )]
    GroupNeeded { known: Vec<String> },
    #[error(
        "{participant} is in the group `{group}` already. If that is a mistake, correct their earlier \
         session first"
    )]
    InOtherGroup { participant: String, group: String },
    #[error(transparent)]
    UnknownGroup(UnknownGroup),
    /// The session file lacks a group that has participants, and its group `empty` has none.
    #[error("{lost}")]
    GroupRenamed { lost: LostGroup, empty: String },
    #[error(
        "{participant} was in the group `{group}` before, which the session file no longer has. If \
         that group has been renamed, list `{group}` under its `formerly`"
    )]
    FormerGroupGone { participant: String, group: String },
}

/// A group that the session file does not have.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no group `{name}`: {}", advice(name, known))]
pub struct UnknownGroup {
    pub name: String,
    pub known: Vec<String>,
}

fn advice(name: &str, known: &[String]) -> String {
    let known: Vec<&str> = known.iter().map(String::as_str).collect();
    suggestion(name, &known)
}

/// A group that has people in the data folder, but has been renamed or deleted in the session file.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the data folder has {} in the group `{name}`, which the session file lacks. If that group has \
     been renamed, list `{name}` under its `formerly`",
    counted(*people, "participant")
)]
pub struct LostGroup {
    pub name: String,
    pub people: usize,
}
