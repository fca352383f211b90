//! What a session's rows leave open, and what the analyst should look at although it can be right.

use super::fault::{Cause, Fault};
use super::findings::Findings;
use super::record::{Label, RecordedSession, RecordedTrial};
use crate::base::english::counted;
use crate::base::time::Micros;
use crate::engine::measure::TOO_SLOW;
use crate::engine::session::event::Outcome;

/// The trials that stop short of the goal with no `outcome`.
#[derive(Default)]
pub struct Unexplained<'a> {
    /// Another trial follows each of these, or its time ran out.
    pub failed: Vec<&'a RecordedTrial>,
    /// Each is the last of its session.
    pub last: Vec<&'a RecordedTrial>,
    /// Whether any trial at all enters a score.
    pub has_scores: bool,
}

pub fn on_session(session: &RecordedSession, findings: &mut Findings) {
    for trial in session.each_trial() {
        on_long_waits(trial, findings);
    }
}

/// Refuses the last trials that may be failures. Left out, they would flatter whoever failed.
pub fn on_unexplained(trials: Unexplained, sessions: &[RecordedSession], findings: &mut Findings) {
    let is_failure = |outcome: Outcome| outcome.ran_its_course() && outcome != Outcome::Solved;
    let mut all = sessions.iter().flat_map(RecordedSession::each_trial);
    // Then an empty cell says that the trial was not failed.
    let names_failures = all.any(|trial| trial.outcome.is_some_and(is_failure));
    let mut unfinished = Vec::new();
    for trial in trials.last {
        let is_unclear = trial.has_unread_outcome || (trials.has_scores && !names_failures);
        if is_unclear && !trial.practice {
            let fault = Fault::in_row(trial.row, Cause::UnclearEnding);
            findings.refuse(&trial.source.file, fault);
        } else {
            unfinished.push(trial);
        }
    }
    let failed = "stopped short with no `outcome`, and counts as failed";
    note_on(&trials.failed, failed, findings);
    let cut_off = "ended its session unsolved with no `outcome`, and is `unfinished`";
    note_on(&unfinished, cut_off, findings);
}

/// A program that logs only moves has no row for a trial in which none was made.
pub fn on_gaps(sessions: &[RecordedSession], findings: &mut Findings) {
    let mut after_gaps = Vec::new();
    for session in sessions {
        for pair in session.trials.windows(2) {
            let [(_, earlier), (_, later)] = pair else {
                continue;
            };
            if let (Label::Number(one), Label::Number(next)) =
                (&earlier.key.label, &later.key.label)
                && earlier.key.block == later.key.block
                && *next > one + 1
            {
                after_gaps.push(later);
            }
        }
    }
    let advice = "follows a trial number that has no row. If that trial was failed without a move, \
                  give it a row with its boards and no move, so that it counts";
    note_on(&after_gaps, advice, findings);
}

/// `what` completes a sentence about each of the trials.
fn note_on(trials: &[&RecordedTrial], what: &str, findings: &mut Findings) {
    let Some(first) = trials.first() else {
        return;
    };
    let in_all = match trials.len() {
        1 => String::new(),
        count => format!(". The same goes for {} more", counted(count - 1, "trial")),
    };
    let row = first.row;
    findings.note(
        &first.source.file,
        format!("the trial in row {row} {what}{in_all}"),
    );
}

fn on_long_waits(trial: &RecordedTrial, findings: &mut Findings) {
    let mut previous = Micros::ZERO;
    for attempt in &trial.attempts {
        let Some(drop) = attempt.drop else {
            return;
        };
        let wait = drop - previous;
        if wait > TOO_SLOW {
            let cause = Cause::LongWait { wait };
            let fault = Fault::in_cell(attempt.row, trial.source.drop_column, cause);
            let consequence = "The report lists it under Data quality";
            findings.warn(&trial.source.file, &fault, consequence);
        }
        previous = drop;
    }
}
