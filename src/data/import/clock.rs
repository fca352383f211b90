//! Checks whether a session's times can be right.

use std::sync::Arc;

use super::fault::{BadTime, Cause, Fault};
use super::messages::Messages;
use super::record::{Clock, RecordedSession, RecordedTrial, SourceFile};
use crate::base::time::Micros;
use crate::engine::measure::TOO_FAST;

/// The speed of a trial with fewer attempts than this is not judged, because one odd move proves
/// nothing.
const MIN_ATTEMPTS_TO_JUDGE: usize = 3;

const MINUTE: Micros = Micros::ms(60_000);
/// Milliseconds that are read as seconds make the average move slower than this.
const TOO_SLOW: Micros = Micros::ms(300_000);

/// Refuses each trial whose times cannot be right. With `drop_bad_times`, it removes the trial's
/// times instead.
pub fn check(session: &mut RecordedSession, drop_bad_times: bool, messages: &mut Messages) {
    check_starts(session);
    check_not_running_on(session, drop_bad_times, messages);
    // Times in the wrong unit are always refused and never dropped, because the user can convert
    // them.
    let wrong_unit = check_unit(session, messages).is_none();
    for (_, trial) in &mut session.trials {
        let mut faults = std::mem::take(&mut trial.unreadable_times);
        if faults.is_empty() {
            faults = faults_of_order(trial);
        }
        if faults.is_empty() && !wrong_unit {
            faults.extend(fault_of_speed(trial));
        }
        if faults.is_empty() {
            check_pickups(trial, messages);
            continue;
        }
        forget_times(trial);
        for fault in faults {
            if drop_bad_times {
                messages.warn(
                    &trial.source.file,
                    &fault,
                    "The trial is kept without its times",
                );
            } else {
                messages.refuse(&trial.source.file, fault);
            }
        }
    }
}

/// Where some trials of a table say when they began, all must. The times of any other trial would
/// count from the start of the whole session.
fn check_starts(session: &mut RecordedSession) {
    let with_start = session.each_trial().find(|trial| trial.clock == Clock::Own);
    let Some(source) = with_start.map(|trial| trial.source.clone()) else {
        return;
    };
    for (_, trial) in &mut session.trials {
        if trial.clock != Clock::Own && trial.is_timed() && Arc::ptr_eq(&trial.source, &source) {
            let fault = Fault::in_row(trial.row, BadTime::NoStart.into());
            trial.unreadable_times.push(fault);
        }
    }
}

fn check_not_running_on(
    session: &mut RecordedSession,
    drop_bad_times: bool,
    messages: &mut Messages,
) {
    let trials = session.trials.iter_mut().map(|(_, trial)| trial);
    let running_on = trials.filter(|trial| trial.clock == Clock::RunningOn);
    for (place, trial) in running_on.enumerate() {
        forget_times(trial);
        // The fault is reported once, at the second trial, which is the first whose times go on
        // from earlier ones.
        if place == 1 {
            let SourceFile {
                file, drop_column, ..
            } = &*trial.source;
            let fault = Fault::in_cell(trial.row, drop_column, BadTime::OneClock.into());
            if drop_bad_times {
                messages.warn(file, &fault, "The session is kept without its times");
            } else {
                messages.refuse(file, fault);
            }
        }
    }
}

fn check_unit(session: &RecordedSession, messages: &mut Messages) -> Option<()> {
    let trials = session.each_trial();
    let is_in_order =
        |trial: &&RecordedTrial| trial.is_timed() && faults_of_order(trial).is_empty();
    let timed: Vec<&RecordedTrial> = trials.filter(is_in_order).collect();
    let Some(average) = average_move(&timed) else {
        return Some(());
    };
    let source = &timed[0].source;
    let attempts = timed.iter().flat_map(|trial| &trial.attempts);
    let drops: Vec<Micros> = attempts.filter_map(|attempt| attempt.drop).collect();
    let may_be_other_unit = source.drop_column == "drop_s" && drops.len() >= MIN_ATTEMPTS_TO_JUDGE;
    let cause = if average < TOO_FAST {
        Cause::NotMilliseconds { average }
    } else if may_be_other_unit && drops.iter().all(|drop| drop.0 % MINUTE.0 == 0) {
        Cause::WholeMinutes
    } else if may_be_other_unit && average > TOO_SLOW {
        Cause::NotSeconds { average }
    } else {
        return Some(());
    };
    messages.refuse(
        &source.file,
        Fault::in_cell(timed[0].row, source.drop_column, cause),
    );
    None
}

/// Returns the mean time that an attempt took in these trials, or `None` if no attempt is timed.
fn average_move(trials: &[&RecordedTrial]) -> Option<Micros> {
    let mut total = Micros::ZERO;
    let mut count = 0;
    for trial in trials {
        if let Some(last) = trial.attempts.last().and_then(|attempt| attempt.drop) {
            total += last;
            count += trial.attempts.len() as i64;
        }
    }
    total.0.checked_div(count).map(Micros)
}

fn faults_of_order(trial: &RecordedTrial) -> Vec<Fault> {
    let drops = trial
        .attempts
        .iter()
        .map(|attempt| (attempt.row, attempt.drop));
    let end = trial.end.map(|end| (end.row, Some(end.time)));
    let times: Vec<(usize, Option<Micros>)> = drops.chain(end).collect();
    let mut faults = Vec::new();
    for (&(_, previous), &(row, next)) in times.iter().zip(times.iter().skip(1)) {
        let fault = |cause: BadTime| Fault::in_cell(row, trial.source.drop_column, cause.into());
        match (previous, next) {
            (Some(earlier), Some(later)) if later < earlier => {
                faults.push(fault(BadTime::RunsBackwards { earlier, later }));
            }
            (Some(_), None) | (None, Some(_)) => return vec![fault(BadTime::PartlyTimed)],
            _ => {}
        }
    }
    faults
}

/// Finds a trial that is too fast for a person. A few trials may be in another unit than the rest
/// of their session.
fn fault_of_speed(trial: &RecordedTrial) -> Option<Fault> {
    let average = average_move(&[trial])?;
    let is_too_fast = trial.attempts.len() >= MIN_ATTEMPTS_TO_JUDGE && average < TOO_FAST;
    let cause = BadTime::TooFast { average }.into();
    is_too_fast.then(|| Fault::in_cell(trial.row, trial.source.drop_column, cause))
}

/// Removes a trial's pick-up times if any lies outside its move. Only the planning time is lost, so
/// this is a warning and not a fault.
fn check_pickups(trial: &mut RecordedTrial, messages: &mut Messages) {
    let mut previous_drop = Micros::ZERO;
    let out_of_turn = trial.attempts.iter().find(|attempt| {
        let earliest = std::mem::replace(&mut previous_drop, attempt.drop.unwrap_or(Micros::ZERO));
        let fits = |pickup| {
            attempt
                .drop
                .is_some_and(|drop| (earliest..=drop).contains(&pickup))
        };
        !attempt.pickup.is_none_or(fits)
    });
    if let Some(attempt) = out_of_turn {
        let fault = Fault::in_cell(
            attempt.row,
            trial.source.pickup_column,
            Cause::PickupOutOfTurn,
        );
        messages.warn(
            &trial.source.file,
            &fault,
            "The trial is kept without its pick-up times",
        );
        for attempt in &mut trial.attempts {
            attempt.pickup = None;
        }
    }
}

fn forget_times(trial: &mut RecordedTrial) {
    trial.end = None;
    for attempt in &mut trial.attempts {
        attempt.pickup = None;
        attempt.drop = None;
    }
}
