//! Logs the effect of an input on the board, and everything that follows from it.

use super::board::{self, Effect};
use super::sounds;
use crate::base::time::Micros;
use crate::engine::plan::MoveFeedback;
use crate::engine::session::context::Context;
use crate::engine::session::event::{Attempt, Event, Outcome, Pickup};
use crate::engine::session::trial::Grip;
use crate::engine::session::{Input, Screen, Spot, Stamp, Trial};

pub fn respond(mut stamp: Stamp, input: Input, context: &mut Context) {
    let Some(trial) = context.running_trial() else {
        return;
    };
    if stamp.time < trial.onset {
        return;
    }
    // Inputs that are timed by different sources can be a fraction of a millisecond out of order.
    // The order in which they arrived is the true one.
    stamp.time = stamp.time.max(context.time());
    let time = stamp.time;
    let Some(effect) = board::interpret(trial, stamp, input) else {
        return;
    };
    match effect {
        Effect::PickUp(spot, grip) => pick_up(stamp, spot, grip, context),
        Effect::ChangeGrip(grip) => set_grip(grip, context),
        Effect::PutBack => context.put_back(time),
        Effect::Attempt(attempt) => log_attempt(stamp, attempt, context),
        Effect::Log(event) => context.log(time, event),
        Effect::LogEmptyHanded(event) => {
            context.put_back(time);
            context.log(time, event);
        }
        Effect::Probe => give_probe(time, context),
        Effect::End(outcome) => end_trial(time, outcome, context),
    }
    follow_up(time, context);
}

/// Logs the events that follow from the latest one, such as points. Then ends the trial if it is
/// over, or else gives any automatic feedback.
pub fn follow_up(time: Micros, context: &mut Context) {
    while let Some(owed) = context.running_trial().and_then(Trial::owed_event) {
        context.log(time, owed.clone());
    }
    let Some(trial) = context.running_trial() else {
        return;
    };
    if let Some(outcome) = trial.due_outcome() {
        return end_trial(time, outcome, context);
    }
    let is_unasked = trial.shown.settings.move_feedback == MoveFeedback::Always;
    // Feedback could not be read just before an interruption, so it waits until the board returns.
    let is_time = trial.awaits_feedback() && !trial.is_interruption_coming();
    if let Some(feedback) = trial.feedback_to_give().filter(|_| is_unasked && is_time) {
        context.log(time, feedback);
    }
}

/// Ends the trial and shows its result, if one is running.
pub fn end_trial(time: Micros, outcome: Outcome, context: &mut Context) {
    let Some(trial) = context.running_trial() else {
        return;
    };
    let stay = trial.shown.settings.advance;
    let sound = sounds::of_ending(trial, outcome);
    context.put_back(time);
    context.log(time, Event::TrialEnd { outcome });
    if let Some(sound) = sound {
        context.log(time, sound);
    }
    let until = stay.map(|stay| context.watch.read(time) + stay.length());
    context.show(Screen::Result { until });
}

fn pick_up(stamp: Stamp, spot: Spot, grip: Grip, context: &mut Context) {
    // If a piece is still held, its release never arrived, so it is put back first.
    context.put_back(stamp.time);
    let Some(trial) = context.running_trial() else {
        return;
    };
    match board::lift(trial, stamp.time, spot, grip.method) {
        Ok(disk) => {
            let pickup = Pickup {
                disk,
                from: spot.peg,
                source: stamp.source,
            };
            context.log(stamp.time, Event::Pickup(pickup));
            set_grip(grip, context);
        }
        Err(refusal) => log_attempt(stamp, refusal, context),
    }
}

fn log_attempt(stamp: Stamp, mut attempt: Attempt, context: &mut Context) {
    attempt.source = stamp.source;
    context.log(stamp.time, Event::Attempt(attempt));
    if let Some(sound) = context.running_trial().and_then(sounds::of_attempt) {
        context.log(stamp.time, sound);
    }
}

/// Asks for a probe's signal. The probe itself is logged when that signal begins.
pub fn call_for_probe(time: Micros, context: &mut Context) {
    if let Some(tone) = context.running_trial().and_then(sounds::of_probe) {
        context.log(time, tone);
    }
    if let Some(trial) = &mut context.trial {
        trial.await_signal(time);
    }
}

fn give_probe(time: Micros, context: &mut Context) {
    let seed = context.header.session_seed();
    let wait = context
        .running_trial()
        .and_then(|trial| trial.probe_wait(seed));
    if let Some(wait_ms) = wait {
        context.log(time, Event::Probe { wait_ms });
    }
}

fn set_grip(grip: Grip, context: &mut Context) {
    if let Some(held) = context.trial.as_mut().and_then(|trial| trial.held.as_mut()) {
        held.grip = Some(grip);
    }
}
