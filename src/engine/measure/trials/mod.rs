//! The measures of one trial.

mod columns;
mod manipulations;
mod scoring;
mod second_task;

use std::collections::{BTreeMap, HashSet};
use std::sync::OnceLock;

pub use columns::{COLUMNS, CONTEXT, WHICH};
pub use manipulations::ManipulationEvent;

use super::cell::ratio;
use super::late::{Lateness, if_reliable};
use super::moves::{MoveScore, Reach, Span};
use super::probes::ProbeScore;
use super::requests::Requests;
use super::study_column::StudyValues;
use super::tracing::Trace;
use crate::base::time::{Micros, Timestamp};
use crate::engine::plan::{Mode, Skin};
use crate::engine::session::Trial;
use crate::engine::session::event::{OnsetSource, Outcome, Presentation, Reason};
use crate::engine::tower::{Problem, Puzzle, State, Structure};

/// A running or ended trial, with its scored attempts. Every `Span` in it counts from the trial's
/// onset.
#[derive(Clone, Debug)]
pub struct TrialScore {
    pub trial: Trial,
    pub attempts: Vec<MoveScore>,
    pub probes: Vec<ProbeScore>,
    pub trace: Trace,
    pub manipulation_events: Vec<ManipulationEvent>,
    pub focus_losses: u32,
    /// The time for which the browser's tab was hidden, up to the latest record.
    hidden: Micros,
    is_hidden: bool,
    /// The trial's tags, and the answers to its questions.
    pub study_values: StudyValues,
    /// The numbers that each column has been given, if its question comes again and again.
    repeated_answers: BTreeMap<String, Vec<f64>>,
    pub(super) questions_answered: usize,
    /// The position of the trial's block among the session's blocks, from 1.
    pub(super) block_position: usize,
    /// How late any of the trial's times may be, up to its latest record.
    pub(super) lateness: Lateness,
    /// What timed the trial's onset.
    pub onset_source: Option<OnsetSource>,
    /// What timed the board's latest return from an interruption.
    return_source: Option<OnsetSource>,
    /// The wall time of the onset. An imported trial has none.
    timestamp: Option<Timestamp>,
    is_imported: bool,
    /// The time of the latest scanner pulse that started a block.
    scan_start: Option<Micros>,
    /// The structure of the trial's problem, computed when it is first needed.
    structure: OnceLock<Structure>,
    boards_seen: HashSet<State>,
    board_before_last_move: Option<State>,
    last_attempt: Span,
    last_move: Span,
    requests_by_last_attempt: Requests,
    /// When the participant could begin to think about the next move. It is set by a legal move or
    /// the end of an interruption, and cleared when they reach for a piece.
    ready: Option<Ready>,
    /// How long the participant took to reach for a piece. It is kept until the attempt that they
    /// began has ended.
    reach: Option<Reach>,
    first_pickup: Option<FirstPickup>,
    /// How late the times since the first pick-up may be.
    lateness_of_execution: Lateness,
    /// How often the trial has been resumed.
    resumes: u32,
    /// The time from the trial's onset to its latest record.
    end: Span,
}

/// When the participant first reached for a disk.
#[derive(Clone, Copy, Debug)]
struct FirstPickup {
    since_onset: Span,
    /// How late the times up to the first pick-up may be.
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

    /// Whether the trial's row can still change, because the trial could be resumed or its
    /// questions have not all been answered.
    pub(super) fn may_change(&self) -> bool {
        matches!(self.trial.outcome, None | Some(Outcome::Interrupted)) || self.awaits_answers()
    }

    /// Whether the participant had already seen the problem in a trial that was broken off. They
    /// then had time to plan and to try moves, which this trial's measures do not show.
    pub fn is_second_showing(&self) -> bool {
        self.shown().resumed
    }

    pub(super) fn awaits_answers(&self) -> bool {
        let asked = self.shown().settings.trial_questions.len();
        self.trial.has_run_its_course() && self.questions_answered < asked
    }

    /// How many of the trial's attempts have rows that can no longer change.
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

    /// Whether this is a counting trial that enters the session's scores of counting.
    pub fn is_scored_count(&self) -> bool {
        !self.shown().practice && self.count_correct().is_some()
    }

    pub fn is_scored(&self) -> bool {
        self.trial.is_scored()
    }

    fn efficiency(&self) -> Option<f64> {
        self.trial.excess_moves()?;
        ratio(self.problem().minimum(), self.trial.moves)
    }

    /// How many attempts broke a rule. `None` if the trial was imported from a log that does not
    /// record violations.
    pub fn violations(&self) -> Option<u32> {
        (!self.shown().lacks_violations).then_some(self.trial.violations)
    }

    /// How many attempts broke this rule. `None` if the trial was imported from a log that does not
    /// record violations.
    pub fn count(&self, reason: Reason) -> Option<usize> {
        self.violations()?;
        let reasons = self.attempts.iter().map(|scored| scored.attempt.reason);
        Some(reasons.filter(|&given| given == Some(reason)).count())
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

    /// The skin that the trial was drawn in. `None` for an imported trial, whose look is unknown.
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

    /// The share of legal moves that brought the goal closer. `None` unless the trial was in play
    /// mode, and if the participant had seen the problem in a trial that was broken off.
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

    /// The time from the onset to the first pick-up, including the preview and excluding pauses.
    fn first_move(&self) -> Option<Micros> {
        Some(self.first_pickup?.since_onset.in_view())
    }

    /// The time to the first move, as it enters the scores. `None` if the participant had more time
    /// to plan than this shows, or if a stall made the time unreliable.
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

    /// The time from the trial's onset to its end, including pauses.
    pub fn elapsed(&self) -> Micros {
        self.end.elapsed
    }

    /// The time from the trial's onset to its end, excluding pauses and any interruption.
    pub fn duration(&self) -> Option<Micros> {
        // An imported trial that timed out or was given up may have only the time of its last move,
        // which does not say when the trial ended.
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

    pub fn free_latencies(&self) -> impl Iterator<Item = Micros> {
        self.attempts.iter().filter_map(MoveScore::free_latency)
    }
}
