//! One trial, as its events leave it. A live session, the scores and the replay all fold events through this,
//! and it refuses an event that the rules do not allow.

use super::event::{Attempt, Event, Outcome, Pickup, Presentation, Reason, Verdict};
use super::stopwatch::Stopwatch;
use crate::protocol::Mode;
use crate::puzzle::{IllegalMove, Move, Peg, State};
use crate::time::Micros;

#[derive(Clone, Debug)]
pub struct Trial {
    pub shown: Presentation,
    pub onset: Micros,
    pub state: State,
    /// The disk in hand, and since when.
    pub held: Option<(Pickup, Micros)>,
    pub last_attempt: Option<Attempt>,
    pub moves: u32,
    pub violations: u32,
    pub hints: u32,
    /// A hint stays until a disk has moved.
    pub hinted: bool,
    pub outcome: Option<Outcome>,
    pub watch: Stopwatch,
    /// The latest preview or lockout, as readings of `watch`.
    lock: (Micros, Micros),
    earlier_locks: Micros,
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
            lock: (Micros::ZERO, shown.settings.preview),
            earlier_locks: Micros::ZERO,
            shown,
        }
    }

    pub fn apply(&mut self, time: Micros, event: &Event) -> Result<(), String> {
        match *event {
            Event::Pickup(pickup)
                if self.held.is_some() || self.state.top(pickup.from) != Some(pickup.disk) =>
            {
                return Err(format!(
                    "disk {} cannot be picked up from {} in {}",
                    pickup.disk, pickup.from, self.state
                ));
            }
            Event::Pickup(pickup) => self.held = Some((pickup, time)),
            Event::Attempt(attempt) => self.attempt(time, attempt)?,
            Event::Hint => (self.hints, self.hinted) = (self.hints + 1, true),
            Event::Pause => self.watch.stop(time),
            Event::Unpause => self.watch.go(time),
            Event::TrialEnd { outcome }
                if (outcome == Outcome::Solved) != self.is_solved() || self.held.is_some() =>
            {
                return Err(format!(
                    "the trial cannot end as {outcome} in {}",
                    self.state
                ));
            }
            Event::TrialEnd { outcome } => {
                self.outcome = Some(outcome);
                self.watch.stop(time);
            }
            _ => {}
        }
        Ok(())
    }

    fn attempt(&mut self, time: Micros, attempt: Attempt) -> Result<(), String> {
        let Attempt {
            disk,
            from,
            to,
            reason,
            state,
            ..
        } = attempt;
        let (result, top) = (
            to.map(|to| self.state.after(from, to)),
            self.state.top(from),
        );
        let follows_rules = match reason {
            None => result == Some(Ok(state)) && disk == top,
            Some(Reason::LargerOnSmaller) => {
                result == Some(Err(IllegalMove::LargerOnSmaller)) && disk == top
            }
            Some(Reason::CoveredDisk) => {
                disk != top && disk.and_then(|disk| self.state.peg_of(disk)) == Some(from)
            }
            Some(_) => true,
        };
        let is_in_hand = self.held.is_none_or(|(pickup, _)| pickup.from == from);
        if !follows_rules
            || !is_in_hand
            || self.is_solved()
            || (reason.is_some() && state != self.state)
        {
            return Err(format!(
                "by the rules, this attempt cannot lead from {} to {state}",
                self.state
            ));
        }
        match attempt.verdict() {
            Verdict::Legal => {
                let now = self.watch.read(time);
                self.earlier_locks = self.locked(time);
                self.lock = (now, now + self.shown.settings.lockout);
                (self.moves, self.hinted) = (self.moves + 1, false);
            }
            Verdict::Violation => self.violations += 1,
            Verdict::Cancelled => {}
        }
        (self.state, self.held, self.last_attempt) = (state, None, Some(attempt));
        Ok(())
    }

    pub fn is_solved(&self) -> bool {
        self.state == self.shown.problem.goal()
    }

    /// The number on the participant's counter.
    pub fn counter(&self) -> u32 {
        self.moves
            + if self.shown.settings.violations_count {
                self.violations
            } else {
                0
            }
    }

    pub fn move_limit(&self) -> Option<u32> {
        self.shown
            .settings
            .moves_allowed(self.shown.problem.minimum())
    }

    /// The outcome that the board and the counter call for.
    pub fn due_outcome(&self) -> Option<Outcome> {
        let is_spent = self
            .move_limit()
            .is_some_and(|limit| self.counter() >= limit);
        self.is_solved()
            .then_some(Outcome::Solved)
            .or(is_spent.then_some(Outcome::MoveLimit))
    }

    pub fn passed(&self) -> Option<bool> {
        self.shown.passed(self.outcome?, self.moves)
    }

    pub fn best_move(&self) -> Option<Move> {
        self.shown
            .problem
            .best_move(self.state)
            .map(|(step, _)| step)
    }

    /// The move that the board points out.
    pub fn cue(&self) -> Option<Move> {
        self.best_move().filter(|_| {
            self.outcome.is_none() && (self.hinted || self.shown.settings.mode == Mode::Follow)
        })
    }

    pub fn is_locked(&self, now: Micros) -> bool {
        self.outcome.is_none() && self.watch.read(now) < self.lock.1
    }

    pub fn unlocks_at(&self) -> Option<Micros> {
        self.watch.when(self.lock.1)
    }

    /// All the preview and lockout so far.
    pub fn locked(&self, now: Micros) -> Micros {
        self.earlier_locks + (self.watch.read(now).min(self.lock.1) - self.lock.0)
    }

    /// The time that counts towards the limit.
    pub fn time_used(&self, now: Micros) -> Micros {
        (self.watch.read(now) - self.shown.settings.preview).max(Micros::ZERO)
    }

    pub fn deadline(&self) -> Option<Micros> {
        self.watch
            .when(self.shown.settings.preview + self.shown.settings.time_limit?)
    }

    /// An attempt that moves nothing.
    pub fn refusal(&self, disk: Option<u8>, from: Peg, reason: Reason) -> Attempt {
        Attempt {
            disk,
            from,
            to: None,
            reason: Some(reason),
            method: None,
            source: None,
            state: self.state,
        }
    }

    /// What comes of putting the top disk of `from` on `to`.
    pub fn judge(&self, from: Peg, to: Option<Peg>) -> Attempt {
        let refusal = |reason| Attempt {
            to,
            ..self.refusal(self.state.top(from), from, reason)
        };
        let Some(peg) = to else {
            return refusal(Reason::OffPeg);
        };
        let is_cued = self.shown.settings.mode != Mode::Follow
            || self
                .cue()
                .is_some_and(|cue| (cue.from, cue.to) == (from, peg));
        match self.state.after(from, peg) {
            Err(IllegalMove::SamePeg) => refusal(Reason::SamePeg),
            Err(IllegalMove::EmptyPeg) => refusal(Reason::EmptyPeg),
            _ if !is_cued => refusal(Reason::NotCued),
            Err(IllegalMove::LargerOnSmaller) => refusal(Reason::LargerOnSmaller),
            Ok(state) => Attempt {
                reason: None,
                state,
                ..refusal(Reason::SamePeg)
            },
        }
    }

    /// Puts back a disk that is in hand.
    pub fn put_back(&self) -> Option<Attempt> {
        self.held
            .map(|(pickup, _)| self.refusal(Some(pickup.disk), pickup.from, Reason::Interrupted))
    }

    /// The events that close a trial whose log breaks off.
    pub fn closing_events(&self) -> Vec<Event> {
        let end = Event::TrialEnd {
            outcome: self.due_outcome().unwrap_or(Outcome::Interrupted),
        };
        self.put_back()
            .map(Event::Attempt)
            .into_iter()
            .chain([end])
            .filter(|_| self.outcome.is_none())
            .collect()
    }
}
