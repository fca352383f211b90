//! Deals with trials that stop short of the goal, when the table does not say why.

use super::fault::{Cause, Fault};
use super::messages::Messages;
use super::record::{RecordedSession, RecordedTrial};
use crate::engine::session::event::Outcome;

/// The trials that stop short of the goal and have no `outcome`.
#[derive(Default)]
pub struct Unexplained<'a> {
    /// The trials that count as failed, because another trial follows them or their time ran out.
    pub failed: Vec<&'a RecordedTrial>,
    /// The trials that are the last of their sessions, and so may have been failed or cut off.
    pub last: Vec<&'a RecordedTrial>,
    /// Whether the import has any trial that counts towards a score.
    pub has_scores: bool,
}

/// Refuses a session's last trial if it may have been failed, because leaving it out would raise
/// the scores of those who failed. Adds a note about the other unexplained trials.
pub fn check(trials: Unexplained, sessions: &[RecordedSession], messages: &mut Messages) {
    let is_failure = |outcome: Outcome| outcome.ran_its_course() && outcome != Outcome::Solved;
    let mut all = sessions.iter().flat_map(RecordedSession::each_trial);
    // If the tables mark other trials as failed, an empty `outcome` means that this one was not.
    let names_failures = all.any(|trial| trial.outcome.is_some_and(is_failure));
    let mut unfinished = Vec::new();
    for trial in trials.last {
        let is_unclear = trial.has_unread_outcome || (trials.has_scores && !names_failures);
        if is_unclear && !trial.practice {
            let fault = Fault::in_row(trial.row, Cause::UnclearEnding);
            messages.refuse(&trial.source.file, fault);
        } else {
            unfinished.push(trial);
        }
    }
    let failed = "stops short of the goal and has no `outcome`, so it counts as failed";
    messages.note_on_trials(&trials.failed, failed);
    let cut_off = "is the last of its session, is unsolved and has no `outcome`, so it is stored as \
                   `unfinished`";
    messages.note_on_trials(&unfinished, cut_off);
}
