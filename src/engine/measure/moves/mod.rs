//! The measures of one attempt.

mod columns;

use std::cmp::Ordering;

pub use columns::COLUMNS;

use super::late::{Lateness, if_reliable};
use super::requests::Requests;
use super::tracing::PathScore;
use crate::base::keyword::keyword_enum;
use crate::base::time::{Micros, Timestamp};
use crate::engine::session::event::{Attempt, OnsetSource, StampSource, Verdict};
use crate::engine::tower::{Problem, State};

/// An attempt that takes less than this is implausible, because nobody can see a board and respond
/// so fast.
pub const TOO_FAST: Micros = Micros::ms(100);

/// An attempt that takes longer than this is implausible. Probably the participant was interrupted,
/// or the time was recorded wrongly.
pub const TOO_SLOW: Micros = Micros::ms(600_000);

/// An attempt, legal or not, with what is measured of it.
#[derive(Clone, Debug)]
pub struct MoveScore {
    pub attempt: Attempt,
    pub problem: Problem,
    /// The number of attempts in the trial so far, this one included.
    pub number: usize,
    /// The number of legal moves in the trial so far, this one included if it is legal.
    pub move_number: u32,
    pub before: State,
    pub distance_before: u32,
    pub distance_after: u32,
    /// Whether the board after the attempt had been seen before in this trial.
    pub revisit: bool,
    /// Whether the attempt restores the board from before the previous legal move.
    pub undo: bool,
    pub hinted: bool,
    pub pickup_source: Option<StampSource>,
    /// How late any of the attempt's times may be, including those that count from the trial's
    /// onset.
    pub lateness: Lateness,
    /// How late the times since the previous legal move may be.
    pub lateness_since_move: Lateness,
    /// The points that the attempt earned. This field and the next three are `None` in a trial that
    /// does not use their manipulation.
    pub points: Option<i64>,
    pub feedback_shown: Option<bool>,
    pub reaches_subgoal: Option<bool>,
    pub interrupted: Option<Micros>,
    /// The resets and looks at the goal since the previous attempt.
    pub requests: Requests,
    /// How long the participant took to reach for a piece. Only the first attempt that reaches for
    /// one after a move or an interruption has this time.
    pub reach: Option<Reach>,
    /// What timed the board's latest return from an interruption.
    pub return_source: Option<OnsetSource>,
    /// The pointer's path, if the attempt was a drag in a trial with `record_pointer`.
    pub path: Option<PathScore>,
    /// The attempt's times. `None` for a move that was imported without times.
    pub times: Option<Times>,
}

/// When an attempt was made, and how long after the previous attempt and the previous legal move.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    /// The wall time of the attempt's end. Unknown for imported moves.
    pub timestamp: Option<Timestamp>,
    /// The attempt's end on the session's clock.
    pub session: Micros,
    /// The time from the trial's onset to the attempt's start. `None` if an imported log does not
    /// say.
    pub pickup: Option<Micros>,
    /// Whether a piece was lifted.
    pub was_held: bool,
    /// The time from the trial's onset to the attempt's end.
    pub drop: Micros,
    pub since_attempt: Span,
    pub since_legal: Span,
}

/// A stretch of time, with the parts of it in which the participant could not act.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub elapsed: Micros,
    pub locked: Micros,
    pub paused: Micros,
    pub interrupted: Micros,
    /// How often the trial was resumed within the span. The session's clock does not count the gap
    /// before a resume.
    pub resumes: u32,
}

/// How long the participant took to reach for a piece, once the board was visible and unlocked.
#[derive(Clone, Copy, Debug)]
pub enum Reach {
    AfterMove(Micros),
    AfterInterruption(Micros),
}

keyword_enum! {
    /// What a legal move did to the distance from the goal.
    Progress { Closer, Level, Further }
}

impl Span {
    pub fn since(self, earlier: Span) -> Span {
        Span {
            elapsed: self.elapsed - earlier.elapsed,
            locked: self.locked - earlier.locked,
            paused: self.paused - earlier.paused,
            interrupted: self.interrupted - earlier.interrupted,
            resumes: self.resumes - earlier.resumes,
        }
    }

    /// The part of the span in which the board was visible.
    pub fn in_view(self) -> Micros {
        self.elapsed - self.paused - self.interrupted
    }

    /// The part of the span in which the board was unlocked. `None` if the board was hidden at any
    /// time, because a break changes how long the rest takes.
    pub fn free(self) -> Option<Micros> {
        let was_in_view = self.in_view() == self.elapsed && self.resumes == 0;
        was_in_view.then(|| self.elapsed - self.locked)
    }
}

impl Times {
    /// The time from pick-up to drop. `None` if no piece was lifted.
    pub fn movement(&self) -> Option<Micros> {
        if !self.was_held {
            return None;
        }
        Some(self.drop - self.pickup?)
    }

    /// The time from the end of the previous attempt to the start of this one.
    pub fn think(&self) -> Option<Micros> {
        let duration = self.drop - self.pickup?;
        Some(self.since_attempt.elapsed - duration)
    }
}

impl MoveScore {
    pub fn is_legal(&self) -> bool {
        self.attempt.verdict() == Verdict::Legal
    }

    pub fn is_violation(&self) -> bool {
        self.attempt.verdict() == Verdict::Violation
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.attempt.verdict() == Verdict::Cancelled
    }

    pub fn is_optimal(&self) -> bool {
        self.distance_after < self.distance_before
    }

    /// The latency of a legal move as the scores use it: the time since the previous legal move,
    /// less any time that the board was locked.
    pub fn free_latency(&self) -> Option<Micros> {
        let latency = self.if_legal(self.times?.since_legal.free()?)?;
        if_reliable(latency, self.lateness_since_move)
    }

    pub fn free_think_time(&self) -> Option<Micros> {
        match self.reach? {
            Reach::AfterMove(time) => Some(time),
            Reach::AfterInterruption(_) => None,
        }
    }

    pub fn resumption(&self) -> Option<Micros> {
        match self.reach? {
            Reach::AfterMove(_) => None,
            Reach::AfterInterruption(time) => Some(time),
        }
    }

    /// Whether the attempt was implausibly fast. `None` if it was cancelled or has no time.
    pub fn is_too_fast(&self) -> Option<bool> {
        if self.is_cancelled() {
            return None;
        }
        Some(self.times?.since_attempt.elapsed < TOO_FAST)
    }

    /// Whether the attempt was implausibly slow. Locked time is not counted, and an attempt with a
    /// pause or an interruption before it is never too slow.
    pub fn is_too_slow(&self) -> bool {
        let time = self.times.and_then(|times| times.since_attempt.free());
        time.is_some_and(|time| time > TOO_SLOW)
    }

    fn if_legal<T>(&self, value: T) -> Option<T> {
        self.is_legal().then_some(value)
    }

    fn think_time(&self) -> Option<Micros> {
        self.times?.think()
    }

    fn movement_time(&self) -> Option<Micros> {
        self.times?.movement()
    }

    fn legal_latency(&self) -> Option<Micros> {
        self.if_legal(self.times?.since_legal.elapsed)
    }

    fn progress(&self) -> Progress {
        match self.distance_after.cmp(&self.distance_before) {
            Ordering::Less => Progress::Closer,
            Ordering::Equal => Progress::Level,
            Ordering::Greater => Progress::Further,
        }
    }

    fn is_goal_conflict(&self) -> bool {
        let was_home = |piece| self.problem.is_home(piece, self.before);
        self.is_optimal() && self.attempt.disk.is_some_and(was_home)
    }
}
