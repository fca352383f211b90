//! The measures of one trial.

use std::collections::HashSet;

use strum::VariantNames;

use super::column::{Cell, Column, ColumnType::*, columns, ratio};
use super::moves::{MoveScore, Span, Times};
use crate::protocol::Mode;
use crate::puzzle::{Problem, State};
use crate::session::Trial;
use crate::session::event::{Attempt, Event, Outcome, Presentation, Reason, Record, Verdict};
use crate::time::{Micros, Timestamp};

#[derive(Clone, Debug)]
pub struct TrialScore {
    pub trial: Trial,
    pub attempts: Vec<MoveScore>,
    pub focus_losses: u32,
    timestamp: Timestamp,
    /// An imported trial has neither pick-ups nor wall times.
    is_imported: bool,
    scan_start: Option<Micros>,
    seen: HashSet<State>,
    before_last_move: Option<State>,
    last_attempt: Span,
    last_move: Span,
    /// The trial's watch at the first pick-up.
    first_pickup: Option<Micros>,
    end: Span,
}

impl TrialScore {
    pub(super) fn new(
        shown: Presentation,
        record: &Record,
        is_imported: bool,
        scan_start: Option<Micros>,
    ) -> TrialScore {
        TrialScore {
            seen: HashSet::from([shown.problem.start()]),
            trial: Trial::new(shown, record.time),
            attempts: Vec::new(),
            focus_losses: 0,
            timestamp: record.timestamp,
            is_imported,
            scan_start,
            before_last_move: None,
            last_attempt: Span::default(),
            last_move: Span::default(),
            first_pickup: None,
            end: Span::default(),
        }
    }

    pub(super) fn apply(&mut self, record: &Record) -> Result<(), String> {
        let (trial, time) = (&self.trial, record.time);
        let now = Span {
            elapsed: time - trial.onset,
            locked: trial.locked(time),
            paused: trial.watch.paused(time),
        };
        let scored = if let Event::Attempt(attempt) = record.event {
            Some(self.score(attempt, record, now))
        } else {
            None
        };
        self.trial.apply(time, &record.event)?;
        self.end = now;
        self.focus_losses += u32::from(record.event == Event::FocusLost);
        let is_a_start = match &record.event {
            Event::Attempt(attempt) => {
                !matches!(attempt.reason, Some(Reason::EmptyPeg | Reason::Locked))
            }
            event => matches!(event, Event::Pickup(_)),
        };
        // Nothing is picked up in a demo, and an import does not say when.
        let has_pickups = !self.is_imported && self.shown().settings.mode != Mode::Demo;
        if is_a_start && has_pickups {
            self.first_pickup.get_or_insert(now.elapsed - now.paused);
        }
        if let Some(scored) = scored {
            self.last_attempt = now;
            if scored.is_legal() {
                (self.last_move, self.before_last_move) = (now, Some(scored.before));
                self.seen.insert(scored.attempt.state);
            }
            self.attempts.push(scored);
        }
        Ok(())
    }

    fn score(&self, attempt: Attempt, record: &Record, now: Span) -> MoveScore {
        let (trial, problem) = (&self.trial, self.problem());
        let times = Times {
            timestamp: (!self.is_imported).then_some(record.timestamp),
            session: record.time,
            pickup: (!self.is_imported)
                .then(|| trial.held.map_or(record.time, |(_, since)| since) - trial.onset),
            was_held: trial.held.is_some(),
            drop: now.elapsed,
            since_attempt: now.since(self.last_attempt),
            since_legal: now.since(self.last_move),
        };
        MoveScore {
            attempt,
            problem,
            number: self.attempts.len() + 1,
            move_number: trial.moves + u32::from(attempt.reason.is_none()),
            before: trial.state,
            distance_before: problem.distance_from(trial.state),
            distance_after: problem.distance_from(attempt.state),
            revisit: self.seen.contains(&attempt.state),
            undo: self.before_last_move == Some(attempt.state),
            hinted: trial.hinted,
            pickup_source: trial
                .held
                .map_or(attempt.source, |(pickup, _)| pickup.source),
            times: trial.shown.timed.then_some(times),
        }
    }

    pub fn shown(&self) -> &Presentation {
        &self.trial.shown
    }

    pub fn problem(&self) -> Problem {
        self.shown().problem
    }

    /// Whether it enters the session's scores.
    pub fn is_scored(&self) -> bool {
        !self.shown().practice && self.solved().is_some()
    }

    pub fn solved(&self) -> Option<bool> {
        self.trial
            .passed()
            .map(|_| self.trial.outcome == Some(Outcome::Solved))
    }

    pub fn optimal(&self) -> Option<bool> {
        self.solved().map(|_| self.excess_moves() == Some(0))
    }

    pub fn excess_moves(&self) -> Option<u32> {
        self.solved()?
            .then(|| self.trial.moves - self.problem().minimum())
    }

    pub fn count(&self, reason: Reason) -> usize {
        self.attempts
            .iter()
            .filter(|scored| scored.attempt.reason == Some(reason))
            .count()
    }

    pub fn legal(&self) -> impl Iterator<Item = &MoveScore> {
        self.attempts.iter().filter(|scored| scored.is_legal())
    }

    pub fn first_move(&self) -> Option<Micros> {
        self.first_pickup
    }

    /// The planning time that the participant chose to take, once the board was unlocked.
    pub fn free_first_move(&self) -> Option<Micros> {
        Some(self.first_move()? - self.shown().settings.preview)
    }

    /// From onset to the end, with any pauses.
    pub fn elapsed(&self) -> Micros {
        self.end.elapsed
    }

    pub fn duration(&self) -> Option<Micros> {
        self.timed(self.end.elapsed - self.end.paused)
    }

    fn timed(&self, time: Micros) -> Option<Micros> {
        self.shown().timed.then_some(time)
    }

    pub fn optimal_move_share(&self) -> Option<f64> {
        let optimal = self.legal().filter(|scored| scored.is_optimal()).count();
        ratio(optimal as f64, self.trial.moves).filter(|_| self.shown().settings.mode == Mode::Play)
    }

    fn preview(&self) -> Option<Micros> {
        Some(self.duration()?.min(self.shown().settings.preview))
    }

    fn execution(&self) -> Option<Micros> {
        Some(self.duration()? - self.first_move()? - (self.end.locked - self.preview()?))
    }

    pub fn median_latency(&self) -> Option<Micros> {
        Micros::median(self.free_latencies())
    }

    pub(super) fn free_latencies(&self) -> impl Iterator<Item = Micros> {
        self.attempts.iter().filter_map(MoveScore::free_latency)
    }
}

/// These also stand in each row of moves.csv.
#[rustfmt::skip]
pub const CONTEXT: &[Column<TrialScore>] = columns! { t =>
    block: Text, t.shown().block.as_str(), "The block's name.";
    practice: Flag, t.shown().practice, "The block is practice, and so left out of the session's scores.";
    trial: Integer, t.shown().number, "The trial's number, from 1, unique in the session.";
    problem: Text, t.shown().name.as_str(), "The trial's name in the session file, else START_GOAL.";
    repetition: Integer, t.shown().repetition, "Which pass through the block this is, from 1.";
    try_number: Integer, t.shown().try_number, "Which try at the problem this is, from 1. A demo after a failure keeps the failed try's number.";
    resumed: Flag, t.shown().resumed, "The problem is presented afresh, because the session was cut during it.";
    mode: Category(Mode::VARIANTS), Cell::word(Some(t.shown().settings.mode)), "The participant solved the problem, stepped through its solution, or followed cued moves.";
    disks: Integer, t.problem().disks(), "The number of disks.";
};

#[rustfmt::skip]
pub const COLUMNS: &[Column<TrialScore>] = columns! { t =>
    start: Text, t.problem().start(), "The first board: one peg letter per disk, smallest disk first.";
    goal: Text, t.problem().goal(), "The board to reach.";
    minimum_moves: Integer, t.problem().minimum(), "Fewest moves from start to goal.";
    outcome: Category(Outcome::VARIANTS), Cell::word(t.trial.outcome), "How the trial ended. interrupted: the session was cut. unfinished: the block's time or the imported rows ran out. Those two are not failures and enter no score.";
    solved: Flag, t.solved(), "The goal was reached. Empty for demo, follow, interrupted and unfinished trials.";
    optimal: Flag, t.optimal(), "Solved with moves equal to minimum_moves, whatever the violations or hints. Empty where solved is.";
    moves: Integer, t.trial.moves, "Legal moves.";
    excess_moves: Integer, t.excess_moves(), "Solved trials: moves less minimum_moves.";
    violations: Integer, t.trial.violations, "Attempts that broke a rule.";
    violations_larger_on_smaller: Integer, t.count(Reason::LargerOnSmaller), "Drops on a smaller disk.";
    violations_covered_disk: Integer, t.count(Reason::CoveredDisk), "Presses on a disk that lay under another.";
    cancelled: Integer, t.attempts.iter().filter(|m| m.attempt.verdict() == Verdict::Cancelled).count(), "Attempts that came to nothing.";
    first_move_ms: Milliseconds, t.first_move(), "From onset to the first pick-up or press on a covered disk. It includes the preview, and no pause. Empty in a demo, where nothing is picked up.";
    duration_ms: Milliseconds, t.duration(), "From onset to the end. It includes the preview, and no pause.";
    preview_ms: Milliseconds, t.preview(), "How long the board was shown locked at the start.";
    paused_ms: Milliseconds, t.timed(t.end.paused), "How long the trial was paused.";
    final_distance: Integer, t.problem().distance_from(t.trial.state), "Fewest moves from the last board to the goal.";
    timestamp: Timestamp, (!t.is_imported).then_some(t.timestamp), "Wall time of the onset: the frame that first showed the board.";
    passed: Flag, t.trial.passed(), "The trial met its `pass` setting. Tries and stopping rules go by this. Empty where solved is.";
    efficiency: Number, t.excess_moves().and_then(|_| ratio(t.problem().minimum(), t.trial.moves)), "Solved trials: minimum_moves divided by moves.";
    optimal_move_share: Number, t.optimal_move_share(), "Play trials: the share of legal moves that lowered the distance.";
    first_departure: Integer, t.legal().find(|m| !m.is_optimal()).map(|m| m.move_number), "The move_number of the first legal move off every optimal path. Empty if there is none.";
    execution_ms: Milliseconds, t.execution(), "From the first pick-up to the end, without lockouts or pauses. first_move_ms is the planning time to set against it.";
    planning_share: Number, t.first_move().zip(t.execution()).and_then(|(plan, act)| ratio(plan.as_ms(), (plan + act).as_ms())), "first_move_ms divided by the sum of first_move_ms and execution_ms.";
    median_latency_ms: Milliseconds, t.median_latency(), "The median of the trial's free_latency_ms.";
    hints: Integer, t.trial.hints, "Hints shown.";
    focus_losses: Integer, t.focus_losses, "How often another window took the keyboard during the trial.";
    onset_ms: Milliseconds, t.timed(t.trial.onset), "The onset on the session's clock: its time_ms in events.csv.";
    scan_onset_ms: Milliseconds, t.scan_start.map(|pulse| t.trial.onset - pulse), "The onset, from the latest scanner pulse that started a block. Add pickup_ms or drop_ms for a move's time in the scan.";
    free_first_move_ms: Milliseconds, t.free_first_move(), "first_move_ms less the preview. Compare planning time by this wherever previews differ.";
};
