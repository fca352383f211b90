//! One trial, as its events leave it. A live session, the scores and the replay all fold events
//! through this, and it refuses an event that the rules do not allow.

use std::ops::Range;

use super::event::{
    Attempt, Event, Impossible, Method, Outcome, Pickup, Presentation, Reason, Verdict,
};
use super::stopwatch::Stopwatch;
use crate::protocol::Mode;
use crate::puzzle::{IllegalMove, Move, Peg, State};
use crate::time::Micros;

/// A trial's board, counters and clock.
#[derive(Clone, Debug)]
pub struct Trial {
    pub shown: Presentation,
    pub onset: Micros,
    pub state: State,
    pub held: Option<Held>,
    pub last_attempt: Option<Attempt>,
    pub moves: u32,
    pub violations: u32,
    pub hints: u32,
    /// A hint stays until a disk has moved.
    pub hinted: bool,
    pub outcome: Option<Outcome>,
    pub watch: Stopwatch,
    /// The latest preview or lockout, as readings of `watch`.
    lock: Range<Micros>,
    earlier_locks: Micros,
}

/// The disk in hand.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub pickup: Pickup,
    pub since: Micros,
    /// Only a live session knows this, because a pick-up is logged without it.
    pub(super) grip: Option<Grip>,
}

/// How a disk is held.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grip {
    pub method: Method,
    /// The button or the finger is still down.
    pub is_down: bool,
}

impl Trial {
    pub fn new(shown: Presentation, onset: Micros) -> Trial {
        Trial {
            onset,
            state: shown.problem.start(),
            held: None,
            last_attempt: None,
            moves: 0,
            violations: 0,
            hints: 0,
            hinted: false,
            outcome: None,
            watch: Stopwatch::start(onset),
            lock: Micros::ZERO..shown.settings.preview,
            earlier_locks: Micros::ZERO,
            shown,
        }
    }

    pub fn apply(&mut self, time: Micros, event: &Event) -> Result<(), Impossible> {
        match *event {
            Event::Pickup(pickup) => self.pick_up(time, pickup)?,
            Event::Attempt(attempt) => self.attempt(time, attempt)?,
            Event::TrialEnd { outcome } => self.end(time, outcome)?,
            Event::Hint => {
                self.hints += 1;
                self.hinted = true;
            }
            Event::Pause => self.watch.stop(time),
            Event::Unpause => self.watch.go(time),
            _ => {}
        }
        Ok(())
    }

    fn pick_up(&mut self, time: Micros, pickup: Pickup) -> Result<(), Impossible> {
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
        Ok(())
    }

    fn attempt(&mut self, time: Micros, attempt: Attempt) -> Result<(), Impossible> {
        if !self.is_possible(attempt) {
            return Err(Impossible::Attempt {
                before: self.state,
                after: attempt.state,
            });
        }
        match attempt.verdict() {
            Verdict::Legal => {
                let now = self.watch.read(time);
                self.earlier_locks = self.locked(time);
                self.lock = now..now + self.shown.settings.lockout;
                self.moves += 1;
                self.hinted = false;
            }
            Verdict::Violation => self.violations += 1,
            Verdict::Cancelled => {}
        }
        self.state = attempt.state;
        self.held = None;
        self.last_attempt = Some(attempt);
        Ok(())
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

    fn end(&mut self, time: Micros, outcome: Outcome) -> Result<(), Impossible> {
        let fits_board = (outcome == Outcome::Solved) == self.is_solved();
        if !fits_board || self.held.is_some() {
            let state = self.state;
            return Err(Impossible::Ending { outcome, state });
        }
        self.outcome = Some(outcome);
        self.watch.stop(time);
        Ok(())
    }

    pub fn is_solved(&self) -> bool {
        self.state == self.shown.problem.goal()
    }

    /// Whether a disk is in hand with the button or the finger still down.
    pub fn is_dragging(&self) -> bool {
        let grip = self.held.and_then(|held| held.grip);
        grip.is_some_and(|grip| grip.is_down)
    }

    /// The number on the participant's counter.
    pub fn counter(&self) -> u32 {
        if self.shown.settings.violations_count {
            self.moves + self.violations
        } else {
            self.moves
        }
    }

    pub fn move_limit(&self) -> Option<u32> {
        self.shown
            .settings
            .moves_allowed(self.shown.problem.minimum())
    }

    /// The outcome that the board and the counter call for.
    pub fn due_outcome(&self) -> Option<Outcome> {
        if self.is_solved() {
            return Some(Outcome::Solved);
        }
        let is_spent = self.counter() >= self.move_limit()?;
        is_spent.then_some(Outcome::MoveLimit)
    }

    /// Whether it has ended, and not by being cut off.
    pub fn has_run_its_course(&self) -> bool {
        self.outcome.is_some_and(Outcome::counts)
    }

    pub fn passed(&self) -> Option<bool> {
        self.shown.passed(self.outcome?, self.moves)
    }

    /// Whether it was failed, and its problem comes again.
    pub fn has_another_try(&self) -> bool {
        self.passed() == Some(false) && self.shown.try_number < self.shown.settings.tries
    }

    pub fn best_move(&self) -> Option<Move> {
        let (best, _) = self.shown.problem.best_move(self.state)?;
        Some(best)
    }

    /// The move that the board points out.
    pub fn cue(&self) -> Option<Move> {
        let is_cued = self.hinted || self.shown.settings.mode == Mode::Follow;
        if is_cued && self.outcome.is_none() {
            self.best_move()
        } else {
            None
        }
    }

    pub fn is_locked(&self, now: Micros) -> bool {
        self.outcome.is_none() && self.watch.read(now) < self.lock.end
    }

    pub fn unlocks_at(&self) -> Option<Micros> {
        self.watch.when(self.lock.end)
    }

    /// All the preview and lockout so far.
    pub fn locked(&self, now: Micros) -> Micros {
        let latest = self.watch.read(now).min(self.lock.end) - self.lock.start;
        self.earlier_locks + latest
    }

    /// The time that counts towards the limit.
    pub fn time_used(&self, now: Micros) -> Micros {
        (self.watch.read(now) - self.shown.settings.preview).max(Micros::ZERO)
    }

    pub fn deadline(&self) -> Option<Micros> {
        let settings = &self.shown.settings;
        self.watch.when(settings.preview + settings.time_limit?)
    }

    /// What comes of putting the top disk of `from` on `to`.
    pub(super) fn judge(&self, from: Peg, to: Option<Peg>, method: Option<Method>) -> Attempt {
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
    pub(super) fn refusal(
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
    pub(super) fn put_back(&self) -> Option<Attempt> {
        let Held { pickup, grip, .. } = self.held?;
        let method = grip.map(|grip| grip.method);
        Some(self.refusal(Some(pickup.disk), pickup.from, Reason::Interrupted, method))
    }

    /// The events that close a trial whose log breaks off.
    pub fn closing_events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        if self.outcome.is_some() {
            return events;
        }
        if let Some(attempt) = self.put_back() {
            events.push(Event::Attempt(attempt));
        }
        let outcome = self.due_outcome().unwrap_or(Outcome::Interrupted);
        events.push(Event::TrialEnd { outcome });
        events
    }
}
