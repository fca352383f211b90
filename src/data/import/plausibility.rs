//! Points out what may be right but deserves a look: a missing trial number, or a very slow move.

use super::fault::{Cause, Fault};
use super::messages::Messages;
use super::record::{Label, RecordedSession, RecordedTrial};
use crate::base::time::Micros;
use crate::engine::measure::TOO_SLOW;

/// Adds a note where the trial numbers skip one. A program that logs only moves has no row for a
/// trial in which no move was made.
pub fn note_gaps(sessions: &[RecordedSession], messages: &mut Messages) {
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
    messages.note_on_trials(&after_gaps, advice);
}

pub fn warn_of_long_waits(session: &RecordedSession, messages: &mut Messages) {
    for trial in session.each_trial() {
        warn_of_long_waits_in(trial, messages);
    }
}

fn warn_of_long_waits_in(trial: &RecordedTrial, messages: &mut Messages) {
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
            messages.warn(&trial.source.file, &fault, consequence);
        }
        previous = drop;
    }
}
