//! Checks that a running trial obeys its settings: its limits, its locks and what it offers.

use super::fault::Departure;
use super::{timing, wording};
use crate::base::time::Micros;
use crate::engine::plan::{Control, Mode, MoveFeedback, Offer, SessionSeed};
use crate::engine::session::Trial;
use crate::engine::session::context::Context;
use crate::engine::session::event::{Attempt, Event, Method, Outcome, Record};
use crate::engine::session::steps::timers::{self, Timer};

const LOCKED: &str = "the board is locked by a preview, a lockout or a warning";

/// Refuses an event that comes after one of the trial's timers should have logged something.
pub fn check_timers(time: Micros, context: &mut Context) -> Result<(), Departure> {
    while let Some((due, timer)) = timers::next(context).filter(|&(due, _)| due < time) {
        let what = match timer {
            Timer::ProbeWindow => "the probe should have been logged as missed",
            Timer::Preview => "the goal should have been hidden",
            Timer::TimeLimit => "the trial's time limit should have ended the trial",
            Timer::Warning => "the interruption should have begun",
            // A probe is logged when its flash or its tone begins, which can be any time later.
            Timer::NextProbe => {
                if let Some(trial) = &mut context.trial {
                    trial.await_signal(due);
                }
                continue;
            }
        };
        let by = time - due;
        return Err(Departure::Overdue { what, by });
    }
    Ok(())
}

/// Checks an event of a running trial, other than its end.
pub fn check_event(trial: &Trial, record: &Record, seed: SessionSeed) -> Result<(), Departure> {
    if let Some(outcome) = trial.due_outcome() {
        return Err(Departure::TrialNotEnded(outcome));
    }
    refuse(&record.event, why_not_allowed(trial, record, seed))
}

fn why_not_allowed(trial: &Trial, record: &Record, seed: SessionSeed) -> Option<&'static str> {
    let settings = &trial.shown.settings;
    let time = record.time;
    let owes_feedback = settings.move_feedback == MoveFeedback::Always && trial.awaits_feedback();
    let is_early = |due: Option<Micros>| due.is_some_and(|due| time + timing::TOLERANCE < due);
    Some(match record.event {
        Event::Hint if !settings.offers(Offer::Hint) => "the trial offers no hints",
        Event::Pickup(_)
        | Event::Attempt(_)
        | Event::Hint
        | Event::Reset
        | Event::Count { .. }
        | Event::InterruptionStart
            if trial.is_locked(time) =>
        {
            LOCKED
        }
        Event::Pickup(_) | Event::Attempt(_) if trial.goal.hides_board() => {
            "the board is hidden while the goal is shown"
        }
        Event::Pickup(_) | Event::Attempt(_) if owes_feedback => {
            "the move before it has not had the feedback that every move gets"
        }
        Event::Attempt(attempt) => return why_attempt_is_not_allowed(trial, attempt),
        Event::GoalHidden if trial.goal.goes_after_preview() && trial.is_locked(time) => {
            "the preview has not ended"
        }
        Event::Probe { wait_ms } if trial.probe_wait(seed) != Some(wait_ms) => {
            "its `wait_ms` is not the one that the session's seed gives"
        }
        Event::Probe { .. } if is_early(trial.next_probe_at(seed)) => {
            "the wait before it has not ended"
        }
        Event::ProbeMiss if is_early(trial.probes.missed_at()) => {
            "the time to respond has not ended"
        }
        _ => return None,
    })
}

fn why_attempt_is_not_allowed(trial: &Trial, attempt: Attempt) -> Option<&'static str> {
    let settings = &trial.shown.settings;
    let is_guided = matches!(settings.mode, Mode::Demo | Mode::Follow);
    if is_guided && trial.shown.problem.distance_from(attempt.state) >= trial.distance {
        return Some("a `demo` or `follow` trial has only moves on a shortest path");
    }
    let is_input_allowed = match attempt.method {
        // Any key or click steps through a demo, and an imported move names no input.
        _ if settings.mode == Mode::Demo => true,
        None => true,
        Some(Method::Drag) => settings.allows(Control::Drag),
        Some(Method::Click) => settings.allows(Control::Click),
        Some(Method::Keys) => settings.allows(Control::Keys),
        Some(Method::Touch) => settings.allows(Control::Drag) || settings.allows(Control::Click),
    };
    (!is_input_allowed).then_some("the trial's `input` does not allow that way of moving")
}

/// Checks that the trial's settings and its course so far allow it to end with this outcome.
pub fn check_ending(trial: &Trial, time: Micros, outcome: Outcome) -> Result<(), Departure> {
    let settings = &trial.shown.settings;
    let is_out_of_time = trial.deadline().is_some_and(|deadline| deadline <= time);
    let reason = match (trial.due_outcome(), outcome) {
        (Some(due), _) if due == outcome => None,
        (Some(due), _) => return Err(Departure::TrialNotEnded(due)),
        (None, Outcome::MoveLimit) => Some("the trial has not reached a move limit"),
        (None, Outcome::TimeLimit) if !is_out_of_time => {
            Some("the trial has not reached a time limit")
        }
        (None, Outcome::GaveUp) if !settings.offers(Offer::GiveUp) => {
            Some("the trial does not offer to give up")
        }
        (None, Outcome::GaveUp) if trial.is_locked(time) => Some(LOCKED),
        (None, Outcome::Stopped) if !settings.mode.is_a_test() => {
            Some("a `demo` or `follow` trial cannot be failed")
        }
        (None, _) => None,
    };
    refuse(&Event::TrialEnd { outcome }, reason)
}

/// Returns a fault if there is a reason why the event is not allowed.
fn refuse(event: &Event, reason: Option<&'static str>) -> Result<(), Departure> {
    reason.map_or(Ok(()), |reason| {
        let logged = wording::of_event(event);
        Err(Departure::NotAllowed { logged, reason })
    })
}
