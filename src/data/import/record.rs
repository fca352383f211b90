//! The sessions, trials and moves that were read from a file, in one form for every kind of file.

use std::path::PathBuf;
use std::sync::Arc;

use super::fault::Fault;
use crate::base::time::Micros;
use crate::data::Enrolment;
use crate::engine::plan::{Question, Tags};
use crate::engine::session::event::{Origin, Outcome};
use crate::engine::tower::{Peg, Problem, State};

/// An imported file, with its own names for the columns that a later check may need to name in a
/// fault.
pub struct SourceFile {
    pub file: PathBuf,
    pub board_column: &'static str,
    pub drop_column: &'static str,
    pub pickup_column: &'static str,
    /// The file has only the board after each move, and so cannot show an attempt that broke a
    /// rule.
    pub has_only_boards: bool,
}

/// One visit of one participant.
pub struct RecordedSession {
    /// The file in which the session first appears. `row` is its first row there.
    pub source: Arc<SourceFile>,
    pub row: usize,
    pub participant: String,
    pub visit: u32,
    /// The participant's group. It is empty if no table names one.
    pub group: String,
    /// The participant's fields, each with its value if the tables give one.
    pub fields: Vec<(Question, Option<String>)>,
    /// The session's trials with their numbers, in order of number.
    pub trials: Vec<(u32, RecordedTrial)>,
}

/// One try at one problem. Its moves have not yet been checked against the rules.
pub struct RecordedTrial {
    pub source: Arc<SourceFile>,
    /// The number of the trial's first row.
    pub row: usize,
    pub session_key: SessionKey,
    pub group: Option<String>,
    pub key: TrialKey,
    pub practice: bool,
    pub name: Option<String>,
    pub tags: Tags,
    pub problem: Problem,
    pub move_limit: Option<u32>,
    pub time_limit: Option<Micros>,
    pub attempts: Vec<RecordedAttempt>,
    pub clock: Clock,
    /// The trial belongs to a run of the other program that was quit before its end.
    pub is_in_quit_run: bool,
    /// How the trial ended, if the file says so.
    pub outcome: Option<Outcome>,
    /// The trial's `outcome` cell holds a word that this program does not know.
    pub has_unread_outcome: bool,
    /// When the trial ended, if the file says so.
    pub end: Option<End>,
    pub unreadable_times: Vec<Fault>,
}

/// What a trial's times count from.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    /// The times are known to count from the trial's start.
    Own,
    /// The table does not say what the times count from, and they are assumed to count from the
    /// trial's start.
    Unstated,
    /// The times go on from those of the previous trial.
    RunningOn,
}

/// Which session a trial belongs to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SessionKey {
    pub participant: String,
    pub visit: u32,
    /// Distinguishes the sessions of a visit that was run more than once. Run 0 is the one that
    /// counts for the visit.
    pub run: usize,
}

/// Identifies a trial within its session.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TrialKey {
    pub block: Option<String>,
    pub label: Label,
    pub try_number: u32,
}

/// The number or the text in a `trial` cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Label {
    Number(u32),
    Text(String),
}

/// One row's move, which need not be legal. Its times count from the trial's start.
pub struct RecordedAttempt {
    pub row: usize,
    pub action: Action,
    pub pickup: Option<Micros>,
    pub drop: Option<Micros>,
}

/// A move, in either of the two ways in which a file can record one.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Move {
        from: Peg,
        to: Peg,
    },
    /// The file gives only the board after the move.
    Reach(State),
}

/// The time at which a trial stopped, counted from its start, and the row that gives this time.
#[derive(Clone, Copy)]
pub struct End {
    pub row: usize,
    pub time: Micros,
}

impl RecordedSession {
    pub fn enrolment(&self) -> Enrolment {
        Enrolment {
            visit: Some(self.visit),
            ..Enrolment::new(self.participant.clone(), Origin::Imported)
        }
    }

    pub fn each_trial(&self) -> impl Iterator<Item = &RecordedTrial> {
        self.trials.iter().map(|(_, trial)| trial)
    }
}

impl RecordedTrial {
    pub fn is_timed(&self) -> bool {
        let has_only_a_limit = self.attempts.is_empty() && self.time_limit.is_some();
        has_only_a_limit
            || self.end.is_some()
            || self.attempts.iter().any(|attempt| attempt.drop.is_some())
    }
}
