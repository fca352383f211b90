//! Decides whether a trial that no summary lists reached its goal in time.
//!
//! PEBL lets a ball be dropped after the time has run out, and its log has neither the limit nor
//! the verdict.

use super::log::LoggedTrial;
use super::verdict::PeblVerdict;
use crate::base::time::Micros;
use crate::data::import::fault::{Cause, Fault};

/// A goal that is reached within this time is taken to be within any lab's limit.
const SHORTEST_LIMIT: Micros = Micros::ms(10_000);

/// Judges one run's trials by the limit that the user `stated`. If none was stated, this refuses
/// the first trial that may have been too late.
pub fn judge(trials: &mut [LoggedTrial], stated: Option<Micros>) -> Result<(), Fault> {
    for tries in trials.chunk_by_mut(|one, next| one.label == next.label) {
        let Some(time) = time_of(tries) else {
            continue;
        };
        let last = &mut tries[tries.len() - 1];
        let may_be_late = time > stated.unwrap_or(SHORTEST_LIMIT);
        if may_be_late && last.verdict.is_none() && last.reaches_goal() {
            if stated.is_none() {
                return Err(Fault::in_row(last.row, Cause::UnknownTimeLimit));
            }
            last.verdict = Some(PeblVerdict {
                is_solved: false,
                minimum: None,
            });
        }
    }
    Ok(())
}

/// Returns how long a problem took in all. PEBL's limit covers all of its tries and the pauses
/// between them.
fn time_of(tries: &[LoggedTrial]) -> Option<Micros> {
    let duration = |trial: &LoggedTrial| trial.steps.last()?.drop;
    let (last, earlier) = tries.split_last()?;
    let before_last = match (tries[0].began, last.began) {
        (Some(first), Some(last)) => last - first,
        _ => earlier
            .iter()
            .filter_map(duration)
            .fold(Micros::ZERO, |sum, own| sum + own),
    };
    Some(before_last + duration(last)?)
}
