//! What is stored as it stands, but may not be what was meant.

use super::fault::{Cause, Fault};
use super::findings::Findings;
use super::record::{RecordedSession, RecordedTrial};
use crate::english::counted;
use crate::time::Micros;

/// A wait that is more likely a slip of the pen than a thought.
const LONG_WAIT: Micros = Micros::ms(600_000);

/// With fewer, each may well have taken longer to plan than the last took to solve.
const MIN_TRIALS_ON_ONE_CLOCK: usize = 3;

const KEPT: &str = "It is stored as it stands";

pub fn on_session(session: &RecordedSession, findings: &mut Findings) {
    let trials = || session.trials.iter().map(|(_, trial)| trial);
    if let Some(second) = second_on_one_clock(&Vec::from_iter(trials())) {
        let fault = Fault::in_cell(second.row, second.source.drop_column, Cause::OneClock);
        findings.warn(&second.source.file, &fault, KEPT);
    } else {
        trials().for_each(|trial| on_long_waits(trial, findings));
    }
    let is_named_practice = |trial: &&RecordedTrial| {
        let block = trial.key.block.as_deref().unwrap_or_default();
        block.eq_ignore_ascii_case("practice") && !trial.practice
    };
    if let Some(trial) = trials().find(is_named_practice) {
        let note = "the block `practice` is scored, unless a column `practice` says yes";
        findings.note_once(&trial.source.file, note);
    }
}

/// If they were failures, leaving them out flatters whoever failed.
pub fn on_unfinished(trials: &[&RecordedTrial], findings: &mut Findings) {
    let Some(first) = trials.first() else {
        return;
    };
    findings.note_on_all(format!(
        "no score has the {} that stopped short with no `outcome`, as in row {} of {}. For a \
         failure, that column must say time_limit, move_limit, gave_up or stopped",
        counted(trials.len(), "trial"),
        first.row,
        first.source.file.display()
    ));
}

/// The second trial, if each one's times go on from those of the last.
fn second_on_one_clock<'a>(trials: &[&'a RecordedTrial]) -> Option<&'a RecordedTrial> {
    let goes_on = |pair: &[&RecordedTrial]| {
        let end = pair[0].attempts.last().and_then(|attempt| attempt.drop);
        let next = pair[1].attempts.first().and_then(|attempt| attempt.drop);
        end.zip(next).is_some_and(|(end, next)| next > end)
    };
    let has_several_moves = trials.iter().all(|trial| trial.attempts.len() > 1);
    let is_telling = trials.len() >= MIN_TRIALS_ON_ONE_CLOCK && has_several_moves;
    (is_telling && trials.windows(2).all(goes_on)).then(|| trials[1])
}

fn on_long_waits(trial: &RecordedTrial, findings: &mut Findings) {
    let mut previous = Micros::ZERO;
    for attempt in &trial.attempts {
        let Some(drop) = attempt.drop else {
            return;
        };
        let wait = drop - previous;
        if wait > LONG_WAIT {
            let cause = Cause::LongWait { wait };
            let fault = Fault::in_cell(attempt.row, trial.source.drop_column, cause);
            findings.warn(&trial.source.file, &fault, KEPT);
        }
        previous = drop;
    }
}
