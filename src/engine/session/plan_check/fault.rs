//! The ways in which a log can depart from its plan.

use crate::base::time::Micros;
use crate::engine::session::event::{Intervention, Outcome};

/// The first line of a log that its plan did not call for.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {departure}")]
pub struct PlanFault {
    line: u64,
    departure: Departure,
}

impl PlanFault {
    /// Places a departure from the plan at its line of the log. `seq` is the record's number. The
    /// log's first line holds the names of its columns.
    pub(super) fn at(seq: u64, departure: Departure) -> PlanFault {
        PlanFault {
            line: seq + 1,
            departure,
        }
    }
}

/// How one event differs from what the plan called for.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Departure {
    #[error("the log has {logged}, but the plan calls for {due}")]
    Unexpected { logged: String, due: String },
    #[error("in {subject}, `{key:.60}` is {logged:.60}, but should be {due:.60}")]
    WrongValue {
        subject: String,
        key: String,
        logged: String,
        due: String,
    },
    #[error("the question `{question}` does not take the answer `{answer:.60}`")]
    WrongAnswer { question: String, answer: String },
    #[error("the question `{0}` is required, but was not answered in full")]
    MissingAnswer(String),
    #[error(
        "{what} lasted {} ms, but the plan calls for {bound} {} ms",
        lasted.as_ms(),
        planned.as_ms()
    )]
    WrongLength {
        what: String,
        lasted: Micros,
        bound: &'static str,
        planned: Micros,
    },
    #[error("{what} {} ms before this event", by.as_ms())]
    Overdue { what: &'static str, by: Micros },
    #[error("the log has {logged}, but {reason}")]
    NotAllowed {
        logged: String,
        reason: &'static str,
    },
    #[error("the trial should have ended as `{0}` before this event")]
    TrialNotEnded(Outcome),
    #[error("the trial before this line ended as `{0}`, but {reason}", reason = missing_reason(*.0))]
    Unexplained(Outcome),
    #[error(
        "the page before this line was taken away, but no intervention or time limit explains that"
    )]
    PageTakenAway,
    #[error("the log has {0} while the session is paused")]
    DuringPause(String),
    #[error("the log has {0} after the session was left, with no resume between")]
    AfterLeaving(String),
    #[error("the experimenter can use `{0}` only during a pause, and the session is not paused")]
    InterventionWithoutPause(Intervention),
    #[error("the intervention `{0}` does not fit the block or the trial that the session is in")]
    InterventionOutOfPlace(Intervention),
    #[error("the session is marked as completed, but the plan still calls for {0}")]
    CompletedEarly(String),
}

fn missing_reason(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Unfinished => "its block's time limit did not end the block there",
        _ => "no intervention by the experimenter explains that",
    }
}
