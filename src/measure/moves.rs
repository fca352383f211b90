//! The measures of one attempt.

use strum::VariantNames;

use super::column::{Cell, Column, ColumnType::*, columns};
use crate::puzzle::{Peg, Problem, State};
use crate::session::event::{Attempt, Method, Reason, StampSource, Verdict};
use crate::time::{Micros, Timestamp};

/// Nobody sees a board and answers it faster than this.
pub const TOO_FAST: Micros = Micros::ms(100);

#[derive(Clone, Debug)]
pub struct MoveScore {
    pub attempt: Attempt,
    pub problem: Problem,
    pub number: usize,
    pub move_number: u32,
    pub before: State,
    pub distance_before: u32,
    pub distance_after: u32,
    pub revisit: bool,
    pub undo: bool,
    pub hinted: bool,
    pub pickup_source: Option<StampSource>,
    /// `None` for a move that was imported without its time.
    pub times: Option<Times>,
}

#[derive(Clone, Copy, Debug)]
pub struct Times {
    pub timestamp: Option<Timestamp>,
    pub session: Micros,
    /// Unknown for imported moves.
    pub pickup: Option<Micros>,
    pub was_held: bool,
    pub drop: Micros,
    pub since_attempt: Span,
    pub since_legal: Span,
}

/// A stretch of time, and how much of it the participant could not act.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub elapsed: Micros,
    pub locked: Micros,
    pub paused: Micros,
}

impl Span {
    pub fn since(self, earlier: Span) -> Span {
        Span {
            elapsed: self.elapsed - earlier.elapsed,
            locked: self.locked - earlier.locked,
            paused: self.paused - earlier.paused,
        }
    }
}

impl Times {
    pub fn movement(&self) -> Option<Micros> {
        Some(self.drop - self.pickup.filter(|_| self.was_held)?)
    }

    pub fn think(&self) -> Option<Micros> {
        Some(self.since_attempt.elapsed - (self.drop - self.pickup?))
    }
}

impl MoveScore {
    pub fn is_legal(&self) -> bool {
        self.attempt.verdict() == Verdict::Legal
    }

    pub fn is_violation(&self) -> bool {
        self.attempt.verdict() == Verdict::Violation
    }

    pub fn is_optimal(&self) -> bool {
        self.distance_after < self.distance_before
    }

    /// The latency that scores use: without locked time, and not at all if it holds a pause.
    pub fn free_latency(&self) -> Option<Micros> {
        let span = self.times?.since_legal;
        (self.is_legal() && span.paused == Micros::ZERO).then(|| span.elapsed - span.locked)
    }

    pub fn is_too_fast(&self) -> Option<bool> {
        let is_deliberate = self.attempt.verdict() != Verdict::Cancelled;
        self.times
            .filter(|_| is_deliberate)
            .map(|times| times.since_attempt.elapsed < TOO_FAST)
    }

    fn if_legal<T>(&self, value: T) -> Option<T> {
        self.is_legal().then_some(value)
    }

    fn progress(&self) -> &'static str {
        PROGRESS[(1 + self.distance_after)
            .saturating_sub(self.distance_before)
            .min(2) as usize]
    }

    fn leaves_goal_peg(&self) -> bool {
        self.attempt
            .disk
            .and_then(|disk| self.problem.goal().peg_of(disk))
            == Some(self.attempt.from)
    }
}

const PROGRESS: &[&str] = &["closer", "level", "further"];

#[rustfmt::skip]
pub const COLUMNS: &[Column<MoveScore>] = columns! { m =>
    attempt: Integer, m.number, "Count of attempts in the trial, this one included.";
    move_number: Integer, m.move_number, "Count of legal moves in the trial so far, this one included if it is legal.";
    disk: Integer, m.attempt.disk, "The disk, numbered from 1, the smallest. Empty for a press on an empty peg.";
    from_peg: Category(Peg::NAMES), m.attempt.from.name(), "Where the attempt began. The pegs are A, B and C from left to right.";
    to_peg: Category(Peg::NAMES), m.attempt.to.map(Peg::name), "Where the disk was put. Empty if it was put on no peg.";
    outcome: Category(Verdict::VARIANTS), Cell::word(Some(m.attempt.verdict())), "A legal move, a violation of a rule, or an attempt that came to nothing.";
    reason: Category(Reason::VARIANTS), Cell::word(m.attempt.reason), "Violations are larger_on_smaller and covered_disk. The others are cancelled: put back, released outside the window, nothing to pick up, during preview or lockout, not the cued move, or cut short with the disk in hand.";
    state_before: Text, m.before, "The board before the attempt: one peg letter per disk, smallest disk first.";
    state_after: Text, m.attempt.state, "The board after the attempt.";
    distance_before: Integer, m.distance_before, "Fewest moves from state_before to the goal.";
    distance_after: Integer, m.distance_after, "Fewest moves from state_after to the goal.";
    optimal: Flag, m.is_optimal(), "A legal move that lowers the distance. Two different moves can.";
    input: Category(Method::VARIANTS), Cell::word(m.attempt.method), "How the attempt was ended. A mouse press that lifts nothing is a click wherever clicks are allowed.";
    timestamp: Timestamp, m.times.and_then(|t| t.timestamp), "Wall time of the attempt's end.";
    pickup_ms: Milliseconds, m.times.and_then(|t| t.pickup), "From the trial's onset to the attempt's start.";
    drop_ms: Milliseconds, m.times.map(|t| t.drop), "From the trial's onset to the attempt's end.";
    latency_ms: Milliseconds, m.times.map(|t| t.since_attempt.elapsed), "Inter-move latency: drop_ms less the previous attempt's, or since onset for the first.";
    think_ms: Milliseconds, m.times.and_then(|t| t.think()), "The part of latency_ms before the pick-up. In a demo it is the whole wait for the press, and no planning time.";
    movement_ms: Milliseconds, m.times.and_then(|t| t.movement()), "The part of latency_ms from pick-up to drop. Empty if no disk was lifted.";
    legal_latency_ms: Milliseconds, m.times.and_then(|t| m.if_legal(t.since_legal.elapsed)), "Legal moves: time since the previous legal move, or since onset for the first.";
    locked_ms: Milliseconds, m.times.map(|t| t.since_attempt.locked), "How much of latency_ms was preview or lockout.";
    paused_ms: Milliseconds, m.times.map(|t| t.since_attempt.paused), "How much of latency_ms was a pause.";
    free_latency_ms: Milliseconds, m.free_latency(), "legal_latency_ms less the locked time within it. Empty if it holds a pause. Scores of time per move use this.";
    progress: Category(PROGRESS), m.if_legal(m.progress()), "Legal moves: whether the distance to the goal fell, stayed or rose.";
    revisit: Flag, m.if_legal(m.revisit), "Legal moves: state_after has been seen before in this trial.";
    undo: Flag, m.if_legal(m.undo), "Legal moves: it reverses the previous legal move.";
    goal_conflict: Flag, m.if_legal(m.is_optimal() && m.leaves_goal_peg()), "Legal moves: an optimal move that takes a disk off its goal peg.";
    subgoal_depth: Integer, m.problem.subgoal_depth(m.before), "How many nested subgoals the recursive strategy sets in state_before until it reaches a disk that can move. 0 if the largest misplaced disk can go straight to its goal.";
    too_fast: Flag, m.is_too_fast(), "Legal moves and violations: latency_ms is under 100, which is implausibly short.";
    hinted: Flag, m.hinted, "A hint was showing.";
    session_ms: Milliseconds, m.times.map(|t| t.session), "The attempt's end on the session's clock: its time_ms in events.csv.";
    pickup_stamp: Category(StampSource::VARIANTS), Cell::word(m.pickup_source), "What timed the pick-up: the window's thread, a thread that waits on the X server, or the X server's own millisecond clock.";
    drop_stamp: Category(StampSource::VARIANTS), Cell::word(m.attempt.source), "What timed the attempt's end. Empty if no input ended it.";
};
