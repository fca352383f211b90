//! What was recorded elsewhere, in the same terms whichever kind of file it is from.

use std::path::PathBuf;
use std::sync::Arc;

use super::fault::Fault;
use crate::base::time::Micros;
use crate::data::Enrolment;
use crate::engine::plan::Tags;
use crate::engine::session::event::{Origin, Outcome};
use crate::engine::tower::{Peg, Problem, State};

/// A file, and what it calls the columns that a later check may find fault with.
pub struct Source {
    pub file: PathBuf,
    pub board_column: &'static str,
    pub drop_column: &'static str,
    pub pickup_column: &'static str,
    /// It has only the board after each move, and so no attempt that broke a rule.
    pub has_only_boards: bool,
}

/// One visit of one participant.
pub struct RecordedSession {
    /// This and `row` are where it is first met.
    pub source: Arc<Source>,
    pub row: usize,
    pub participant: String,
    pub visit: u32,
    /// Empty if no table names one.
    pub group: String,
    /// Each with its number, and in the order of those.
    pub trials: Vec<(u32, RecordedTrial)>,
}

/// One try at one problem. Its moves have not been held against the rules yet.
pub struct RecordedTrial {
    pub source: Arc<Source>,
    /// The number of its first row.
    pub row: usize,
    pub whose: Whose,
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
    /// The program that logged it was quit before its last trial had ended.
    pub is_of_quit_run: bool,
    /// How it ends, if the file says.
    pub outcome: Option<Outcome>,
    /// The trial's `outcome` has a word that is none of ours.
    pub has_unread_outcome: bool,
    /// When it did so, since it began.
    pub end: Option<End>,
    pub unreadable_times: Vec<Fault>,
}

/// What a trial's times count from.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    /// They are known to count from the trial's start.
    Own,
    /// The table does not say, and nothing speaks against the trial's start.
    Unstated,
    /// They go on from the previous trial's.
    RunningOn,
}

/// Which session a trial belongs to.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Whose {
    pub participant: String,
    pub visit: u32,
    /// Tells apart the sessions of a visit that was run more than once. The one with 0 stands for it.
    pub run: usize,
}

/// What tells a trial from the others of its session.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TrialKey {
    pub block: Option<String>,
    pub label: Label,
    pub try_number: u32,
}

/// What a `trial` cell says.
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

/// How a file says what was done.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Move {
        from: Peg,
        to: Peg,
    },
    /// The board afterwards.
    Reach(State),
}

/// A row that has only the time at which its trial stopped.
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
