//! The rules of moving: what an attempt comes to, and what it changes.

use super::requests::LastMove;
use super::{Stage, Trial};
use crate::protocol::Mode;
use crate::puzzle::{IllegalMove, Peg, State};
use crate::session::event::{Attempt, Event, Impossible, Method, Pickup, Reason, Verdict};
use crate::time::Micros;

/// The disk in hand.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub pickup: Pickup,
    pub since: Micros,
    /// Only a live session knows this, because a pick-up is logged without it.
    pub(in crate::session) grip: Option<Grip>,
}

/// How a disk is held.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    pub method: Method,
    /// The button or the finger is still down.
    pub is_down: bool,
}

impl Trial {
    pub(super) fn pick_up(&mut self, time: Micros, pickup: Pickup) -> Result<(), Impossible> {
        let Pickup { disk, from, .. } = pickup;
        let state = self.state;
        if self.held.is_some() || state.top(from) != Some(disk) {
            return Err(Impossible::Pickup { disk, from, state });
        }
        self.held = Some(Held {
            pickup,
            since: time,
            grip: None,
        });
        self.put_feedback_away();
        Ok(())
    }

    pub(super) fn attempt(&mut self, time: Micros, attempt: Attempt) -> Result<(), Impossible> {
        if !self.is_possible(attempt) {
            return Err(Impossible::Attempt {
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
        let problem = self.shown.problem;
        let is_closer = problem.distance_from(after) < problem.distance_from(self.state);
        self.state = after;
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
        // The warning takes the lockout's place, so that none is left to delay the resumption.
        if let Some(interrupt) = &settings.interrupt
            && self.shown.interruption_move() == Some(self.moves)
        {
            self.interruption = Stage::Due;
            lock = interrupt.warning;
        }
        self.clock.lock(time, lock);
    }

    fn is_possible(&self, attempt: Attempt) -> bool {
        let Attempt { disk, from, to, .. } = attempt;
        let is_another_in_hand = self.held.is_some_and(|held| held.pickup.from != from);
        if is_another_in_hand || self.is_solved() {
            return false;
        }
        let result = to.map(|to| self.state.after(from, to));
        let is_top = disk == self.state.top(from);
        let Some(reason) = attempt.reason else {
            return is_top && result == Some(Ok(attempt.state));
        };
        let is_reason_true = match reason {
            Reason::LargerOnSmaller => is_top && result == Some(Err(IllegalMove::LargerOnSmaller)),
            Reason::CoveredDisk => {
                !is_top && disk.and_then(|disk| self.state.peg_of(disk)) == Some(from)
            }
            // A cancelled attempt claims nothing about the rules.
            _ => true,
        };
        is_reason_true && attempt.state == self.state
    }

    /// Whether a disk is in hand with the button or the finger still down.
    pub fn is_dragging(&self) -> bool {
        let grip = self.held.and_then(|held| held.grip);
        grip.is_some_and(|grip| grip.is_down)
    }

    /// What comes of putting the top disk of `from` on `to`.
    pub(in crate::session) fn judge(
        &self,
        from: Peg,
        to: Option<Peg>,
        method: Option<Method>,
    ) -> Attempt {
        let result = self.board_after(from, to);
        Attempt {
            disk: self.state.top(from),
            from,
            to,
            reason: result.err(),
            method,
            source: None,
            state: result.unwrap_or(self.state),
        }
    }

    fn board_after(&self, from: Peg, to: Option<Peg>) -> Result<State, Reason> {
        let to = to.ok_or(Reason::OffPeg)?;
        let is_cued = self
            .cue()
            .is_some_and(|cue| cue.from == from && cue.to == to);
        let ignores_cue = self.shown.settings.mode == Mode::Follow && !is_cued;
        match self.state.after(from, to) {
            Err(IllegalMove::SamePeg) => Err(Reason::SamePeg),
            Err(IllegalMove::EmptyPeg) => Err(Reason::EmptyPeg),
            _ if ignores_cue => Err(Reason::NotCued),
            Err(IllegalMove::LargerOnSmaller) => Err(Reason::LargerOnSmaller),
            Ok(state) => Ok(state),
        }
    }

    /// An attempt that puts no disk on any peg.
    pub(in crate::session) fn refusal(
        &self,
        disk: Option<u8>,
        from: Peg,
        reason: Reason,
        method: Option<Method>,
    ) -> Attempt {
        Attempt {
            disk,
            from,
            to: None,
            reason: Some(reason),
            method,
            source: None,
            state: self.state,
        }
    }

    /// The attempt that puts back a disk in hand.
    pub(in crate::session) fn put_back(&self) -> Option<Attempt> {
        let Held { pickup, grip, .. } = self.held?;
        let method = grip.map(|grip| grip.method);
        Some(self.refusal(Some(pickup.disk), pickup.from, Reason::Interrupted, method))
    }
}
