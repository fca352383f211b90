//! The state of one trial, built up from its events. A running session, the scores and the replay
//! all use it, and it refuses any event that the rules do not allow.

mod clock;
mod goal;
mod moves;
mod points;
mod probes;
mod requests;
mod result;

use std::collections::VecDeque;

use clock::TrialClock;
use goal::GoalPicture;
pub(super) use moves::Grip;
use moves::Held;
use probes::Probes;
use requests::LastMove;

use super::event::{Attempt, Event, ImpossibleEvent, Outcome, Presentation};
use crate::base::time::Micros;
use crate::engine::plan::{Mode, Pass};
use crate::engine::tower::{Move, State};

/// A trial's board, counters and clock.
#[derive(Clone, Debug)]
pub struct Trial {
    pub shown: Presentation,
    pub onset: Micros,
    pub clock: TrialClock,
    pub state: State,
    /// The fewest moves from the current board to the goal.
    pub distance: u32,
    pub held: Option<Held>,
    /// The latest attempt since the trial's start or the last reset.
    pub last_attempt: Option<Attempt>,
    last_move: Option<LastMove>,
    pub moves: u32,
    pub violations: u32,
    pub hints: u32,
    /// Whether a hint is showing. A hint stays until a piece has moved.
    pub hinted: bool,
    pub resets: u32,
    pub feedback_requests: u32,
    pub points: i64,
    /// The points that the latest move, violation or request earned.
    pub latest_points: i64,
    pub subgoal: Option<State>,
    pub has_reached_subgoal: bool,
    pub goal: GoalPicture,
    interruption: Stage,
    pub probes: Probes,
    /// The answer of a counting trial.
    pub count: Option<u32>,
    pub outcome: Option<Outcome>,
    /// The events that follow from the latest event, such as its points, and so must be logged
    /// next.
    owed: VecDeque<Event>,
}

/// How far a trial's latest interruption has got. A trial without an interruption stays at `Ahead`.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Ahead,
    /// The move that triggers the interruption has just been made.
    Due,
    Warned,
    Running,
    Over,
}

impl Trial {
    pub fn new(shown: Presentation, onset: Micros) -> Trial {
        let settings = &shown.settings;
        Trial {
            onset,
            clock: TrialClock::start(onset, settings.preview),
            state: shown.problem.start(),
            distance: shown.problem.minimum(),
            held: None,
            last_attempt: None,
            last_move: None,
            moves: 0,
            violations: 0,
            hints: 0,
            hinted: false,
            resets: 0,
            feedback_requests: 0,
            points: 0,
            latest_points: 0,
            subgoal: settings.subgoal.map(|subgoal| subgoal.of(shown.problem)),
            has_reached_subgoal: false,
            goal: GoalPicture::new(settings.show_goal),
            interruption: Stage::Ahead,
            probes: Probes::new(settings.preview),
            count: None,
            outcome: None,
            owed: VecDeque::new(),
            shown,
        }
    }

    /// Whether an event belongs to this trial. Once the trial has ended, only its resume does.
    pub fn owns(&self, event: &Event) -> bool {
        self.outcome.is_none() || *event == Event::TrialResume
    }

    pub fn apply(&mut self, time: Micros, event: &Event) -> Result<(), ImpossibleEvent> {
        if !self.allows(event) {
            return Err(ImpossibleEvent::NotAllowed(event.name()));
        }
        match *event {
            Event::Pickup(pickup) => self.pick_up(time, pickup)?,
            Event::Attempt(attempt) => self.attempt(time, attempt)?,
            Event::TrialEnd { outcome } => self.end(outcome)?,
            Event::TrialResume => self.reopen(),
            Event::Hint => self.take_hint(),
            Event::Feedback { .. } => self.take_feedback(),
            Event::Reset => self.reset(),
            Event::Count { moves } => {
                self.count = Some(moves);
                self.earn(self.points_of_count());
            }
            Event::Points { .. } | Event::SubgoalReached => drop(self.owed.pop_front()),
            Event::InterruptionWarning => self.interruption = Stage::Warned,
            Event::InterruptionStart => self.interruption = Stage::Running,
            Event::InterruptionEnd => self.interruption = Stage::Over,
            _ => {}
        }
        self.clock.follow(time, event);
        let clock_time = self.clock.read(time);
        self.goal.follow(clock_time, event);
        if let Some(probe) = &self.shown.settings.probe {
            self.probes.follow(time, clock_time, event, probe);
        }
        Ok(())
    }

    /// Whether the trial's settings and its events so far allow this event. Whether a move is legal
    /// is checked separately.
    fn allows(&self, event: &Event) -> bool {
        if let Some(owed) = self.owed_event() {
            return event == owed || !event.needs_trial();
        }
        let settings = &self.shown.settings;
        match *event {
            Event::Points { .. } | Event::SubgoalReached => false,
            Event::TrialResume => self.outcome == Some(Outcome::Interrupted),
            Event::Pickup(_) | Event::Attempt(_) => {
                settings.mode != Mode::Count && !self.is_interrupted()
            }
            Event::Pointer(_) | Event::Regions(_) => settings.record_pointer,
            Event::Feedback { .. } => self.feedback_to_give().as_ref() == Some(event),
            Event::Reset => self.can_be_reset() && self.held.is_none(),
            Event::GoalShown => self.goal.can_be_asked_for(),
            Event::GoalHidden => self.goal.can_be_hidden(),
            Event::InterruptionWarning => self.is_interruption_due(),
            Event::InterruptionStart => self.is_interruption_coming(),
            Event::InterruptionEnd => self.is_interrupted(),
            Event::Answer(ref answer) => answer.in_trial.is_none() || self.is_interrupted(),
            Event::Probe { .. } => settings.probe.is_some() && !self.probes.is_open(),
            Event::ProbeResponse { hit, .. } => {
                settings.probe.is_some() && hit == self.probes.is_open()
            }
            Event::ProbeMiss => self.probes.is_open(),
            Event::Count { .. } => settings.mode == Mode::Count && self.count.is_none(),
            _ => true,
        }
    }

    pub(super) fn owed_event(&self) -> Option<&Event> {
        self.owed.front()
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), ImpossibleEvent> {
        let fits_board = (outcome == Outcome::Solved) == self.is_solved();
        let fits_count = (outcome == Outcome::Answered) == self.count.is_some();
        if !fits_board || !fits_count || self.held.is_some() {
            let state = self.state;
            return Err(ImpossibleEvent::Ending { outcome, state });
        }
        self.outcome = Some(outcome);
        Ok(())
    }

    /// The trial as it will be if it is resumed at this time. A trial that was not interrupted is
    /// returned unchanged.
    pub fn as_resumed(&self, time: Micros) -> Trial {
        let mut resumed = self.clone();
        if self.outcome == Some(Outcome::Interrupted) {
            resumed.reopen();
            resumed.clock.follow(time, &Event::TrialResume);
        }
        resumed
    }

    /// Makes an interrupted trial run again. An interruption that was under way is not continued.
    /// The last move gets no more feedback, because its row in moves.csv has already been written.
    fn reopen(&mut self) {
        self.outcome = None;
        self.last_move = None;
        if self.interruption == Stage::Running {
            self.interruption = Stage::Over;
        }
    }

    pub fn is_solved(&self) -> bool {
        self.state == self.shown.problem.goal()
    }

    /// The number on the participant's move counter.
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

    /// The outcome with which the trial must now end, if the goal is reached, the count is given or
    /// the moves are used up.
    pub fn due_outcome(&self) -> Option<Outcome> {
        if self.is_solved() {
            return Some(Outcome::Solved);
        }
        if self.count.is_some() {
            return Some(Outcome::Answered);
        }
        let is_spent = self.counter() >= self.move_limit()?;
        is_spent.then_some(Outcome::MoveLimit)
    }

    /// Whether the trial has ended with a result, and was not cut off or skipped.
    pub fn has_run_its_course(&self) -> bool {
        self.outcome.is_some_and(Outcome::ran_its_course)
    }

    /// Whether the trial was passed. `None` while it is running, and if it ended as neither passed
    /// nor failed.
    pub fn passed(&self) -> Option<bool> {
        self.passes_with(self.outcome?)
    }

    pub(super) fn passes_with(&self, outcome: Outcome) -> Option<bool> {
        let has_result = self.shown.settings.mode.is_a_test() && outcome.ran_its_course();
        has_result.then(|| self.meets_standard())
    }

    /// Whether the trial would be passed with the board or the count as it is now.
    fn meets_standard(&self) -> bool {
        let minimum = self.shown.problem.minimum();
        let is_short_enough = self.shown.settings.pass == Pass::Solved || self.moves == minimum;
        (self.is_solved() && is_short_enough) || self.count == Some(minimum)
    }

    /// Whether the trial was failed and its problem will be shown again.
    pub fn has_another_try(&self) -> bool {
        let has_tries_left = self.shown.try_number < self.shown.settings.tries;
        self.passed() == Some(false) && has_tries_left && self.outcome != Some(Outcome::Stopped)
    }

    pub fn best_move(&self) -> Option<Move> {
        let (best, _) = self.shown.problem.best_move(self.state)?;
        Some(best)
    }

    /// The move that is highlighted on the board, as a hint or in follow mode.
    pub fn cue(&self) -> Option<Move> {
        let is_cued = self.hinted || self.shown.settings.mode == Mode::Follow;
        if is_cued && self.outcome.is_none() {
            self.best_move()
        } else {
            None
        }
    }

    pub fn is_locked(&self, now: Micros) -> bool {
        self.outcome.is_none() && self.clock.is_locked(now)
    }

    /// The time that has been used of the trial's time limit.
    pub fn time_used(&self, now: Micros) -> Micros {
        (self.clock.read(now) - self.shown.settings.preview).max(Micros::ZERO)
    }

    pub fn deadline(&self) -> Option<Micros> {
        let settings = &self.shown.settings;
        self.clock.when(settings.preview + settings.time_limit?)
    }

    /// Whether the move that triggers the interruption has just been made.
    pub(super) fn is_interruption_due(&self) -> bool {
        self.interruption == Stage::Due
    }

    /// Whether the move that triggers the interruption has been made, and the interruption has not
    /// yet begun.
    pub fn is_interruption_coming(&self) -> bool {
        self.outcome.is_none() && matches!(self.interruption, Stage::Due | Stage::Warned)
    }

    pub fn is_interrupted(&self) -> bool {
        self.outcome.is_none() && self.interruption == Stage::Running
    }

    /// The events that close a trial whose log breaks off.
    pub fn closing_events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        if self.outcome.is_some() {
            return events;
        }
        events.extend(self.owed.iter().cloned());
        if let Some(attempt) = self.put_back() {
            events.push(Event::Attempt(attempt));
        }
        let outcome = self.due_outcome().unwrap_or(Outcome::Interrupted);
        events.push(Event::TrialEnd { outcome });
        events
    }
}
