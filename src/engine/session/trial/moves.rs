//! Judges a trial's attempts by the rules of its problem, and applies them.

use super::requests::LastMove;
use super::{Stage, Trial};
use crate::base::time::Micros;
use crate::engine::plan::Mode;
use crate::engine::session::event::{
    Attempt, Event, ImpossibleEvent, Method, Pickup, Reason, Verdict,
};
use crate::engine::tower::{Peg, Rules, State};

/// The piece that the participant is holding.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub pickup: Pickup,
    pub since: Micros,
    /// How the piece is held. Only a running session knows this, because the log does not record
    /// it.
    pub(in crate::engine::session) grip: Option<Grip>,
}

/// How the participant is holding a piece.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub method: Method,
    /// Whether the mouse button or the finger is still down.
    pub is_down: bool,
}

impl Trial {
    pub fn rules(&self) -> Rules {
        self.shown.problem.rules()
    }

    pub(super) fn pick_up(&mut self, time: Micros, pickup: Pickup) -> Result<(), ImpossibleEvent> {
        let Pickup { disk, from, .. } = pickup;
        let state = self.state;
        if self.held.is_some() || self.rules().lift(state, from, Some(disk)).is_err() {
            return Err(ImpossibleEvent::Pickup { disk, from, state });
        }
        self.held = Some(Held {
            pickup,
            since: time,
            grip: None,
        });
        self.put_feedback_away();
        Ok(())
    }

    pub(super) fn attempt(
        &mut self,
        time: Micros,
        attempt: Attempt,
    ) -> Result<(), ImpossibleEvent> {
        if !self.is_possible(attempt) {
            return Err(ImpossibleEvent::Attempt {
                before: self.state,
                after: attempt.state,
            });
        }
        match attempt.verdict() {
            Verdict::Legal => self.make_move(time, attempt.state),
            Verdict::Violation => {
                self.violations += 1;
                self.put_feedback_away();
                self.earn(self.worth(|points| points.violation));
            }
            Verdict::Cancelled => {}
        }
        self.held = None;
        self.last_attempt = Some(attempt);
        Ok(())
    }

    fn make_move(&mut self, time: Micros, after: State) {
        let distance = self.shown.problem.distance_from(after);
        let is_closer = distance < self.distance;
        self.state = after;
        self.distance = distance;
        self.moves += 1;
        self.hinted = false;
        self.last_move = Some(LastMove::new(is_closer));

        let reaches_subgoal = self.subgoal == Some(after) && !self.has_reached_subgoal;
        if reaches_subgoal {
            self.has_reached_subgoal = true;
            self.owed.push_back(Event::SubgoalReached);
        }
        self.earn(self.points_of_move(is_closer, reaches_subgoal));

        let settings = &self.shown.settings;
        let mut lock = settings.lockout;
        // The warning of an interruption replaces the lockout, so that no lockout is left to delay
        // the first move afterwards.
        if let Some(interrupt) = &settings.interrupt
            && self.shown.is_interrupted_after(self.moves)
        {
            self.interruption = Stage::Due;
            lock = interrupt.warning;
        }
        self.clock.lock(time, lock);
    }

    fn is_possible(&self, attempt: Attempt) -> bool {
        let Attempt { disk, to, .. } = attempt;
        let Some(from) = attempt.from else {
            return attempt == Attempt::unplaced(self.state) && self.held.is_none();
        };
        let is_another_in_hand = self.held.is_some_and(|held| held.pickup.from != from);
        let has_pegs = to
            .into_iter()
            .chain([from])
            .all(|peg| self.rules().has(peg));
        if is_another_in_hand || !has_pegs || self.is_solved() {
            return false;
        }
        let by_the_rules = || {
            let piece = disk.filter(|&piece| self.state.peg_of(piece) == Some(from));
            let piece = piece.ok_or(Reason::EmptyPeg)?;
            self.rules().lift(self.state, from, Some(piece))?;
            self.board_after(from, to)
        };
        match attempt.reason {
            None => by_the_rules() == Ok(attempt.state),
            Some(_) if attempt.state != self.state => false,
            Some(reason) if reason.is_violation() => by_the_rules() == Err(reason),
            // A cancelled attempt leaves the board unchanged, so no rule applies to it.
            Some(_) => true,
        }
    }

    /// Whether a piece is held with the mouse button or the finger still down.
    pub fn is_dragging(&self) -> bool {
        self.pressed_grip().is_some()
    }

    /// How the piece is held, while the mouse button or the finger is down.
    pub(in crate::engine::session) fn pressed_grip(&self) -> Option<Grip> {
        self.held?.grip.filter(|grip| grip.is_down)
    }

    /// The attempt that results from putting the top piece of `from` on `to`.
    pub(in crate::engine::session) fn judge(
        &self,
        from: Peg,
        to: Option<Peg>,
        method: Option<Method>,
    ) -> Attempt {
        let result = self.unless_uncued(self.board_after(from, to));
        Attempt {
            disk: self.state.top(from),
            from: Some(from),
            to,
            reason: result.err(),
            method,
            source: None,
            state: result.unwrap_or(self.state),
        }
    }

    fn board_after(&self, from: Peg, to: Option<Peg>) -> Result<State, Reason> {
        let to = to.ok_or(Reason::OffPeg)?;
        Ok(self.rules().judge(self.state, from, to)?)
    }

    /// In a follow trial, a move that is not the cued one is neither made nor a violation.
    fn unless_uncued(&self, result: Result<State, Reason>) -> Result<State, Reason> {
        let is_a_move = result.err().is_none_or(Reason::is_violation);
        if self.shown.settings.mode != Mode::Follow || !is_a_move {
            return result;
        }
        let cued = self.shown.problem.best_move(self.state);
        let is_cued = |after: &State| cued.is_some_and(|(_, next)| next == *after);
        result.ok().filter(is_cued).ok_or(Reason::NotCued)
    }

    /// An attempt that ended without the piece being put on any peg.
    pub(in crate::engine::session) fn refusal(
        &self,
        disk: Option<u8>,
        from: Peg,
        reason: Reason,
        method: Option<Method>,
    ) -> Attempt {
        Attempt {
            disk,
            from: Some(from),
            to: None,
            reason: Some(reason),
            method,
            source: None,
            state: self.state,
        }
    }

    /// The attempt that puts the held piece back where it was. `None` if no piece is held.
    pub(in crate::engine::session) fn put_back(&self) -> Option<Attempt> {
        let Held { pickup, grip, .. } = self.held?;
        let method = grip.map(|grip| grip.method);
        Some(self.refusal(Some(pickup.disk), pickup.from, Reason::Interrupted, method))
    }
}
