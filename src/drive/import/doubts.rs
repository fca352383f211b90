//! What a session's rows leave open, and what the analyst should look at although it can be right.

use super::fault::{Cause, Fault};
use super::findings::Findings;
use super::record::{Label, RecordedSession, RecordedTrial};
use crate::english::counted;
use crate::measure::TOO_SLOW;
use crate::session::event::Outcome;
use crate::time::Micros;

/// The trials that stop short of the goal with no `outcome`.
#[derive(Default)]
pub struct Unexplained<'a> {
    /// Another trial follows each of these, or its time ran out.
    pub failed: Vec<&'a RecordedTrial>,
    /// Each ends a session that has no other scored trial.
    pub alone: Vec<&'a RecordedTrial>,
    /// Each ends a session whose scores depend on whether it was failed.
    pub last: Vec<&'a RecordedTrial>,
}

pub fn on_session(session: &RecordedSession, findings: &mut Findings) {
    for trial in session.each_trial() {
        on_long_waits(trial, findings);
    }
}

/// Where no table names any failure, an empty `outcome` does not say that a trial was not failed.
pub fn on_unexplained(
    mut trials: Unexplained,
    sessions: &[RecordedSession],
    findings: &mut Findings,
) {
    let mut all = sessions.iter().flat_map(RecordedSession::each_trial);
    let names_failures = all.any(|trial| trial.outcome.is_some_and(Outcome::counts));
    if names_failures {
        trials.alone.append(&mut trials.last);
    }
    for trial in trials.last {
        let fault = Fault::in_row(trial.row, Cause::UnclearEnding);
        findings.refuse(&trial.source.file, fault);
    }
    let failed = "stopped short with no `outcome`, and counts as failed";
    note_on(&trials.failed, failed, findings);
    let unfinished = "ended its session unsolved with no `outcome`, and is `unfinished`";
    note_on(&trials.alone, unfinished, findings);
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
