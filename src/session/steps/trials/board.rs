//! What presses, releases and keys mean on the board.

use super::sounds;
use crate::protocol::{Control, Mode, Pick};
use crate::puzzle::Peg;
use crate::session::context::Context;
use crate::session::event::{Attempt, Event, Method, Outcome, Pickup, Reason};
use crate::session::trial::{Grip, Held};
use crate::session::{Input, Screen, Spot, Stamp, Trial};
use crate::time::Micros;

/// What an input comes to in a running trial.
enum Effect {
    PickUp(Spot, Grip),
    /// The button or the finger is up, and the disk stays in hand until the next click.
    KeepInHand,
    PutBack,
    Attempt(Attempt),
    Hint,
    End(Outcome),
}

pub fn respond(mut stamp: Stamp, input: Input, context: &mut Context) {
    let Some(trial) = context.running_trial() else {
        return;
    };
    if stamp.time < trial.onset {
        return;
    }
    // Two sources can stamp a fraction of a millisecond out of order. The order of arrival is true.
    stamp.time = stamp.time.max(context.time());
    let effect = match trial.shown.settings.mode {
        Mode::Demo => interpret_in_demo(trial, stamp.time, input),
        Mode::Play | Mode::Follow => interpret(trial, stamp.time, input),
    };
    match effect {
        None => {}
        Some(Effect::PickUp(spot, grip)) => pick_up(stamp, spot, grip, context),
        Some(Effect::KeepInHand) => {
            if let Some(Held {
                grip: Some(grip), ..
            }) = held_mut(context)
            {
                grip.is_down = false;
            }
        }
        Some(Effect::PutBack) => context.put_back(stamp.time),
        Some(Effect::Attempt(attempt)) => log_attempt(stamp, attempt, context),
        Some(Effect::Hint) => context.log(stamp.time, Event::Hint),
        Some(Effect::End(outcome)) => end_trial(stamp.time, outcome, context),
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

fn interpret_in_demo(trial: &Trial, time: Micros, input: Input) -> Option<Effect> {
    let Input::Step(method) = input else {
        return None;
    };
    if trial.is_locked(time) {
        return None;
    }
    let best = trial.best_move()?;
    let attempt = trial.judge(best.from, Some(best.to), Some(method));
    Some(Effect::Attempt(attempt))
}

fn interpret(trial: &Trial, time: Micros, input: Input) -> Option<Effect> {
    let settings = &trial.shown.settings;
    let may_ask = settings.mode == Mode::Play && !trial.is_locked(time);
    match input {
        Input::Press { spot, touch } => press(trial, spot, touch),
        Input::Release { peg, dragged } => release(trial, peg, dragged),
        Input::PegKey(peg) => peg_key(trial, peg),
        Input::PointerLost if trial.is_dragging() => Some(Effect::PutBack),
        Input::Recorded { from, to } => Some(Effect::Attempt(trial.judge(from, Some(to), None))),
        Input::RecordEnds => Some(Effect::End(Outcome::Unfinished)),
        Input::Hint if may_ask && settings.hints && !trial.hinted => Some(Effect::Hint),
        Input::GiveUp if may_ask && settings.give_up => Some(Effect::End(Outcome::GaveUp)),
        _ => None,
    }
}

/// A press lifts a disk, or puts down the one that an earlier click or key has lifted.
fn press(trial: &Trial, spot: Spot, is_touch: bool) -> Option<Effect> {
    let may_click = trial.shown.settings.allows(Control::Click);
    let may_drag = trial.shown.settings.allows(Control::Drag);
    if !may_click && !may_drag {
        return None;
    }
    let method = match (is_touch, may_click) {
        (true, _) => Method::Touch,
        (false, true) => Method::Click,
        (false, false) => Method::Drag,
    };
    let is_second_click = trial.held.is_some() && !trial.is_dragging();
    if !is_second_click {
        let grip = Grip {
            method,
            is_down: true,
        };
        return Some(Effect::PickUp(spot, grip));
    }
    if !may_click {
        return None;
    }
    drop_on(trial, Some(spot.peg), method)
}

/// A release drops the disk, unless the press was only a click. `peg` is `None` outside the window.
fn release(trial: &Trial, peg: Option<Peg>, has_moved: bool) -> Option<Effect> {
    let held = trial.held?;
    let grip = held.grip.filter(|grip| grip.is_down)?;
    let may_click = trial.shown.settings.allows(Control::Click);
    let may_drag = trial.shown.settings.allows(Control::Drag);
    let is_a_drag = may_drag && (has_moved || peg != Some(held.pickup.from));
    if may_click && !is_a_drag && peg.is_some() {
        return Some(Effect::KeepInHand);
    }
    let method = match grip.method {
        // Only now is it known that the press began a drag.
        Method::Click if may_drag => Method::Drag,
        method => method,
    };
    drop_on(trial, peg, method)
}

fn peg_key(trial: &Trial, peg: Peg) -> Option<Effect> {
    if !trial.shown.settings.allows(Control::Keys) || trial.is_dragging() {
        return None;
    }
    if trial.held.is_some() {
        return drop_on(trial, Some(peg), Method::Keys);
    }
    let spot = Spot {
        peg,
        level: None,
        reach: 1,
    };
    let grip = Grip {
        method: Method::Keys,
        is_down: false,
    };
    Some(Effect::PickUp(spot, grip))
}

fn drop_on(trial: &Trial, to: Option<Peg>, method: Method) -> Option<Effect> {
    let from = trial.held?.pickup.from;
    Some(Effect::Attempt(trial.judge(from, to, Some(method))))
}

fn pick_up(stamp: Stamp, spot: Spot, grip: Grip, context: &mut Context) {
    // A disk that is still in hand means that its release never arrived.
    context.put_back(stamp.time);
    let Some(trial) = context.running_trial() else {
        return;
    };
    let from = spot.peg;
    let aimed_at = pressed_disk(trial, spot).or(trial.state.top(from));
    match liftable(trial, stamp.time, from, aimed_at) {
        Ok(disk) => {
            let source = stamp.source;
            context.log(stamp.time, Event::Pickup(Pickup { disk, from, source }));
            if let Some(held) = held_mut(context) {
                held.grip = Some(grip);
            }
        }
        Err(reason) => {
            let refusal = trial.refusal(aimed_at, from, reason, Some(grip.method));
            log_attempt(stamp, refusal, context);
        }
    }
}

/// The disk that was aimed at, or why it cannot be lifted.
fn liftable(trial: &Trial, time: Micros, from: Peg, aimed_at: Option<u8>) -> Result<u8, Reason> {
    if trial.is_locked(time) {
        return Err(Reason::Locked);
    }
    let disk = aimed_at.ok_or(Reason::EmptyPeg)?;
    if trial.state.top(from) != Some(disk) {
        return Err(Reason::CoveredDisk);
    }
    Ok(disk)
}

/// The disk under the pointer, where a press aims at disks and not at whole pegs.
fn pressed_disk(trial: &Trial, spot: Spot) -> Option<u8> {
    let settings = &trial.shown.settings;
    if settings.pick == Pick::Peg || settings.mode != Mode::Play {
        return None;
    }
    let disk = trial.state.stack(spot.peg).nth(spot.level?)?;
    (disk >= spot.reach).then_some(disk)
}

fn log_attempt(stamp: Stamp, mut attempt: Attempt, context: &mut Context) {
    attempt.source = stamp.source;
    context.log(stamp.time, Event::Attempt(attempt));
    if let Some(sound) = context.running_trial().and_then(sounds::of_attempt) {
        context.log(stamp.time, sound);
    }
    if let Some(outcome) = context.running_trial().and_then(Trial::due_outcome) {
        end_trial(stamp.time, outcome, context);
    }
}

fn held_mut(context: &mut Context) -> Option<&mut Held> {
    context.trial.as_mut()?.held.as_mut()
}
