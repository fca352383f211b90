//! The measures of one trial.

mod columns;
mod manipulations;
mod scoring;
mod second_task;

use std::collections::HashSet;
use std::sync::OnceLock;

pub use columns::{COLUMNS, CONTEXT};
pub use manipulations::Happening;

use super::cell::ratio;
use super::late::{Lateness, if_reliable};
use super::moves::{MoveScore, Reach, Span};
use super::own_column::OwnValues;
use super::probes::ProbeScore;
use super::requests::Requests;
use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::{Mode, Skin};
use crate::engine::session::Trial;
use crate::engine::session::event::{Outcome, Presentation, Reason};
use crate::engine::tower::{Problem, Puzzle, State, Structure};

/// A trial, running or ended, with its scored attempts. Its spans count from its onset.
#[derive(Clone, Debug)]
pub struct TrialScore {
    pub trial: Trial,
    pub attempts: Vec<MoveScore>,
    pub probes: Vec<ProbeScore>,
    pub happenings: Vec<Happening>,
    pub focus_losses: u32,
    /// Its tags, and the answers to its questions.
    pub own_values: OwnValues,
    pub(super) questions_answered: usize,
    /// Among the session's blocks, from 1.
    pub(super) block_position: usize,
    /// Up to the trial's latest record.
    pub(super) lateness: Lateness,
    /// The wall time of the onset. An imported trial has none.
    timestamp: Option<Timestamp>,
    is_imported: bool,
    /// The time of the latest scanner pulse that opened a block.
    scan_start: Option<Micros>,
    /// The problem's, once it has been asked for.
    structure: OnceLock<Structure>,
    boards_seen: HashSet<State>,
    board_before_last_move: Option<State>,
    last_attempt: Span,
    last_move: Span,
    requests_by_last_attempt: Requests,
    /// From a legal move or the board's return, until the participant reaches for a disk.
    ready: Option<Ready>,
    /// From then until that attempt has ended.
    reach: Option<Reach>,
    first_pickup: Option<FirstPickup>,
    /// How late the times since the first pick-up may be.
    lateness_of_execution: Lateness,
    /// How often it has gone on after a cut.
    resumes: u32,
    /// Up to the trial's latest record.
    end: Span,
}

/// When the participant first reached for a disk.
#[derive(Clone, Copy, Debug)]
struct FirstPickup {
    since_onset: Span,
    /// How late the times up to that pick-up may be.
    lateness: Lateness,
}

/// A moment from which the next move could be thought about.
#[derive(Clone, Copy, Debug)]
struct Ready {
    at: Span,
    reach: fn(Micros) -> Reach,
}

impl TrialScore {
    pub fn shown(&self) -> &Presentation {
        &self.trial.shown
    }

    pub fn problem(&self) -> Problem {
        self.shown().problem
    }

    pub(super) fn is_running(&self) -> bool {
        self.trial.outcome.is_none()
    }

    /// Whether a resume would go on with it, or its questions are still to be answered.
    pub(super) fn may_change(&self) -> bool {
        matches!(self.trial.outcome, None | Some(Outcome::Interrupted)) || self.awaits_answers()
    }

    /// Whether the participant had seen the problem in a showing that was broken off. They then
    /// had time to plan, and moves to try, that this trial does not show.
    pub fn is_second_showing(&self) -> bool {
        self.shown().resumed
    }

    pub(super) fn awaits_answers(&self) -> bool {
        let asked = self.shown().settings.trial_questions.len();
        self.trial.has_run_its_course() && self.questions_answered < asked
    }

    /// How many of its attempts have rows that can no longer change.
    pub(super) fn settled_attempts(&self) -> usize {
        if !self.trial.awaits_feedback() {
            return self.attempts.len();
        }
        let last_move = self.attempts.iter().rposition(MoveScore::is_legal);
        last_move.unwrap_or(0)
    }

    pub(super) fn settled_probes(&self) -> usize {
        self.undecided_probe().unwrap_or(self.probes.len())
    }

    /// Whether it is a counting trial that enters the session's scores of counting.
    pub fn is_scored_count(&self) -> bool {
        !self.shown().practice && self.count_correct().is_some()
    }

    /// Whether it enters the session's scores of moves.
    pub fn is_scored(&self) -> bool {
        !self.shown().practice && self.solved().is_some()
    }

    /// `None` unless it was played, and ran its course.
    pub fn solved(&self) -> Option<bool> {
        let is_play = self.shown().settings.mode == Mode::Play;
        let has_result = is_play && self.trial.has_run_its_course();
        has_result.then_some(self.trial.outcome == Some(Outcome::Solved))
    }

    /// Whether it was solved in the fewest moves. `None` where [`Self::solved`] is, and at a
    /// second showing.
    pub fn optimal(&self) -> Option<bool> {
        let has_result = self.solved().is_some() && !self.is_second_showing();
        has_result.then(|| self.is_optimal())
    }

    pub fn is_solved(&self) -> bool {
        self.solved() == Some(true)
    }

    pub fn is_optimal(&self) -> bool {
        self.excess_moves() == Some(0)
    }

    /// `None` unless it was solved, and at a second showing.
    pub fn excess_moves(&self) -> Option<u32> {
        let is_comparable = self.is_solved() && !self.is_second_showing();
        is_comparable.then(|| self.trial.moves - self.problem().minimum())
    }

    fn efficiency(&self) -> Option<f64> {
        self.excess_moves()?;
        ratio(self.problem().minimum(), self.trial.moves)
    }

    /// `None` if its log could not have held any.
    pub fn violations(&self) -> Option<u32> {
        (!self.shown().lacks_violations).then_some(self.trial.violations)
    }

    /// How many attempts broke this rule. `None` where [`Self::violations`] is.
    pub fn count(&self, reason: Reason) -> Option<usize> {
        self.violations()?;
        let reasons = self.attempts.iter().map(|scored| scored.attempt.reason);
        Some(reasons.filter(|&own| own == Some(reason)).count())
    }

    pub fn drops_on_smaller(&self) -> Option<usize> {
        self.count_in(Puzzle::Hanoi, Reason::LargerOnSmaller)
    }

    pub fn drops_on_full_peg(&self) -> Option<usize> {
        self.count_in(Puzzle::London, Reason::PegFull)
    }

    fn count_in(&self, puzzle: Puzzle, reason: Reason) -> Option<usize> {
        self.count(reason)
            .filter(|_| self.problem().rules().puzzle() == puzzle)
    }

    fn structure(&self) -> Structure {
        *self.structure.get_or_init(|| self.problem().structure())
    }

    /// An import does not say how its trials looked.
    pub fn skin(&self) -> Option<Skin> {
        (!self.is_imported).then(|| self.shown().settings.skin())
    }

    fn cancelled(&self) -> usize {
        self.attempts
            .iter()
            .filter(|scored| scored.is_cancelled())
            .count()
    }

    pub fn legal(&self) -> impl Iterator<Item = &MoveScore> {
        self.attempts.iter().filter(|scored| scored.is_legal())
    }

    /// `None` unless the participant chose the moves, and at a second showing.
    pub fn optimal_move_share(&self) -> Option<f64> {
        if self.shown().settings.mode != Mode::Play || self.is_second_showing() {
            return None;
        }
        let optimal = self.legal().filter(|scored| scored.is_optimal()).count();
        ratio(optimal as f64, self.trial.moves)
    }

    fn first_departure(&self) -> Option<u32> {
        let departure = self.legal().find(|scored| !scored.is_optimal())?;
        Some(departure.move_number)
    }

    /// From onset to the first pick-up, with the preview and without pauses.
    fn first_move(&self) -> Option<Micros> {
        Some(self.first_pickup?.since_onset.in_view())
    }

    /// The time to the first move, where it is all the time that the participant had to plan and no
    /// stall has put it in doubt.
    pub(super) fn planning_time(&self) -> Option<Micros> {
        let pickup = self.first_pickup?;
        if self.is_second_showing() || pickup.since_onset.resumes > 0 {
            return None;
        }
        if_reliable(self.first_move()?, pickup.lateness)
    }

    /// The planning time that the participant chose to take, once the board was unlocked.
    pub fn free_first_move(&self) -> Option<Micros> {
        let time = self.planning_time()? - self.shown().settings.preview;
        if_reliable(time, self.first_pickup?.lateness)
    }

    /// From onset to the end, with any pauses.
    pub fn elapsed(&self) -> Micros {
        self.end.elapsed
    }

    /// From onset to the end, without pauses or an interruption.
    pub fn duration(&self) -> Option<Micros> {
        // The time of an imported trial's last move says nothing of when its time ran out.
        let has_waited = matches!(
            self.trial.outcome,
            Some(Outcome::TimeLimit | Outcome::GaveUp | Outcome::Stopped)
        );
        if self.is_imported && has_waited && self.end.elapsed == self.last_attempt.elapsed {
            return None;
        }
        self.if_timed(self.end.in_view())
    }

    fn if_timed(&self, time: Micros) -> Option<Micros> {
        self.shown().timed.then_some(time)
    }

    pub(super) fn forget_wall_times(&mut self) {
        self.timestamp = None;
        for times in self
            .attempts
            .iter_mut()
            .flat_map(|scored| &mut scored.times)
        {
            times.timestamp = None;
        }
    }

    fn scan_onset(&self) -> Option<Micros> {
        Some(self.trial.onset - self.scan_start?)
    }

    fn preview(&self) -> Option<Micros> {
        self.if_timed(self.end.in_view().min(self.shown().settings.preview))
    }

    fn execution(&self) -> Option<Micros> {
        let lockouts = self.end.locked - self.preview()?;
        let time = self.duration()? - self.first_move()? - lockouts;
        if_reliable(time, self.lateness_of_execution)
    }

    fn planning_share(&self) -> Option<f64> {
        let planning = self.free_first_move()?;
        let total = planning + self.execution()?;
        ratio(planning.as_ms(), total.as_ms())
    }

    pub fn median_latency(&self) -> Option<Micros> {
        Micros::median(self.free_latencies())
    }

    pub(super) fn free_latencies(&self) -> impl Iterator<Item = Micros> {
        self.attempts.iter().filter_map(MoveScore::free_latency)
    }
}
