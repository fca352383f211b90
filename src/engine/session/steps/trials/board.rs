//! What presses, releases and keys mean on the board.

use crate::base::time::Micros;
use crate::engine::plan::{Control, Mode, Offer, Pick};
use crate::engine::session::event::{Attempt, Event, Method, Outcome, Pickup, Reason};
use crate::engine::session::trial::Grip;
use crate::engine::session::{Input, Spot, Stamp, Trial};
use crate::engine::tower::Peg;

/// The effect that an input has in a running trial.
pub enum Effect {
    PickUp(Spot, Grip),
    /// The piece stays held, but in another way.
    ChangeGrip(Grip),
    PutBack,
    Attempt(Attempt),
    Log(Event),
    /// Logs the event, after putting back any piece that is held.
    LogEmptyHanded(Event),
    /// Logs the probe whose signal has just begun.
    Probe,
    End(Outcome),
}

/// The effect of an input in a running trial. `None` if the input means nothing at this moment.
pub fn interpret(trial: &Trial, stamp: Stamp, input: Input) -> Option<Effect> {
    // A study has keys for its board with the most pegs, so an input may name a peg that this board
    // lacks.
    if !input.pegs().into_iter().all(|peg| trial.rules().has(peg)) {
        return None;
    }
    match (trial.shown.settings.mode, input) {
        (Mode::Demo, input) => interpret_in_demo(trial, stamp.time, input),
        // Probes and their responses are handled whatever else is happening, and leave a held piece
        // where it is.
        (Mode::Play | Mode::Follow, Input::Shown) => trial.probes.is_due().then_some(Effect::Probe),
        (Mode::Play | Mode::Follow, Input::Key(_)) => Some(Effect::Log(Event::ProbeResponse {
            hit: trial.probes.is_open(),
            stamp_source: stamp.source,
        })),
        (Mode::Play | Mode::Follow, input) if trial.goal.hides_board() => {
            interpret_in_look(trial, stamp.time, &input)
        }
        (Mode::Play | Mode::Follow, input) => interpret_on_board(trial, stamp.time, input),
        (Mode::Count, input) => request(trial, stamp.time, &input),
    }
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

/// Interprets an input while the goal is hiding the board. An input that needs the board only
/// brings it back, so that nothing happens unseen.
fn interpret_in_look(trial: &Trial, time: Micros, input: &Input) -> Option<Effect> {
    match input {
        Input::GiveUp => request(trial, time, input),
        Input::ToggleGoal
        | Input::Press { .. }
        | Input::PegKey(_)
        | Input::Hint
        | Input::Feedback
        | Input::Reset => Some(Effect::Log(Event::GoalHidden)),
        _ => None,
    }
}

fn interpret_on_board(trial: &Trial, time: Micros, input: Input) -> Option<Effect> {
    match input {
        Input::Press { spot, touch } => press(trial, spot, touch),
        Input::DragBegan => Some(Effect::ChangeGrip(as_drag(trial, trial.pressed_grip()?))),
        Input::Release { peg, dragged } => release(trial, peg, dragged),
        Input::PegKey(peg) => peg_key(trial, peg),
        Input::PointerLost if trial.is_dragging() => Some(Effect::PutBack),
        Input::RecordedPickup(from) => Some(Effect::Log(Event::Pickup(Pickup {
            disk: trial.state.top(from)?,
            from,
            source: None,
        }))),
        Input::Recorded { from, to } => Some(Effect::Attempt(trial.judge(from, Some(to), None))),
        Input::RecordedPutBack => Some(Effect::Attempt(Attempt::unplaced(trial.state))),
        Input::RecordEnds(outcome) => Some(Effect::End(outcome)),
        other => request(trial, time, &other),
    }
}

/// Interprets an input that is not a move, such as asking for a hint. The goal and feedback are
/// available even while the board is locked, since that time is meant for thinking.
fn request(trial: &Trial, time: Micros, input: &Input) -> Option<Effect> {
    let settings = &trial.shown.settings;
    if trial.is_interruption_coming() {
        return None;
    }
    let is_unlocked = !trial.is_locked(time);
    let may_have = |offer| is_unlocked && settings.offers(offer);
    Some(match *input {
        Input::Hint if may_have(Offer::Hint) && !trial.hinted => Effect::Log(Event::Hint),
        Input::GiveUp if may_have(Offer::GiveUp) => Effect::End(Outcome::GaveUp),
        Input::Reset if is_unlocked && trial.can_be_reset() => Effect::LogEmptyHanded(Event::Reset),
        Input::Count(moves) if is_unlocked && settings.mode == Mode::Count => {
            Effect::Log(Event::Count { moves })
        }
        Input::ToggleGoal if trial.goal.can_be_asked_for() => {
            Effect::LogEmptyHanded(Event::GoalShown)
        }
        Input::Feedback if settings.offers(Offer::Feedback) => {
            Effect::Log(trial.feedback_to_give()?)
        }
        _ => return None,
    })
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
    let grip = trial.pressed_grip()?;
    let may_click = trial.shown.settings.allows(Control::Click);
    let may_drag = trial.shown.settings.allows(Control::Drag);
    let is_a_drag = may_drag && (has_moved || peg != Some(held.pickup.from));
    if may_click && !is_a_drag && peg.is_some() {
        // The piece stays held until the next click.
        return Some(Effect::ChangeGrip(Grip {
            is_down: false,
            ..grip
        }));
    }
    drop_on(trial, peg, as_drag(trial, grip).method)
}

/// The grip of a press that has turned out to be no click.
fn as_drag(trial: &Trial, mut grip: Grip) -> Grip {
    if grip.method == Method::Click && trial.shown.settings.allows(Control::Drag) {
        grip.method = Method::Drag;
    }
    grip
}

fn peg_key(trial: &Trial, peg: Peg) -> Option<Effect> {
    if !trial.shown.settings.allows(Control::Keys) || trial.is_dragging() {
        return None;
    }
    if trial.held.is_some() {
        return drop_on(trial, Some(peg), Method::Keys);
    }
    let grip = Grip {
        method: Method::Keys,
        is_down: false,
    };
    Some(Effect::PickUp(Spot::of_peg(peg), grip))
}

fn drop_on(trial: &Trial, to: Option<Peg>, method: Method) -> Option<Effect> {
    let from = trial.held?.pickup.from;
    Some(Effect::Attempt(trial.judge(from, to, Some(method))))
}

/// The piece that a press lifts, or else the attempt that records why it lifts none.
pub fn lift(trial: &Trial, time: Micros, spot: Spot, method: Method) -> Result<u8, Attempt> {
    let from = spot.peg;
    let aimed_at = pressed_disk(trial, spot).or(trial.state.top(from));
    liftable(trial, time, from, aimed_at)
        .map_err(|reason| trial.refusal(aimed_at, from, reason, Some(method)))
}

/// The disk that was aimed at, or why it cannot be lifted.
fn liftable(trial: &Trial, time: Micros, from: Peg, aimed_at: Option<u8>) -> Result<u8, Reason> {
    if trial.is_locked(time) {
        return Err(Reason::Locked);
    }
    Ok(trial.rules().lift(trial.state, from, aimed_at)?)
}

/// The piece under the pointer. `None` if presses in this trial aim at whole pegs.
fn pressed_disk(trial: &Trial, spot: Spot) -> Option<u8> {
    let settings = &trial.shown.settings;
    if settings.pick == Pick::Peg || settings.mode != Mode::Play {
        return None;
    }
    spot.piece(trial.state)
}
