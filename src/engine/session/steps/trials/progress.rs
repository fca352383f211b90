//! Tracks how far a block has got through its trials. Only logged events change this state, so a
//! resume can rebuild it.

use std::sync::Arc;

use crate::base::time::Micros;
use crate::engine::plan::{Block, Mode, Repeat, SessionSeed, Settings, Task, TrialPlan};
use crate::engine::session::Trial;
use crate::engine::session::context::Context;
use crate::engine::session::event::{
    BlockEnding, Event, Intervention, Outcome, Presentation, Record,
};
use crate::engine::session::stopwatch::Stopwatch;
use crate::engine::tower::Problem;

/// A block's place among its trials, and the counts that its stopping rules use.
pub struct BlockProgress {
    block: Arc<Block>,
    /// What the session's stopwatch showed when the block started. After a resume the block starts
    /// again, and this is set again.
    started: Option<Micros>,
    time_before_resumes: Micros,
    has_ended: bool,
    declined_again: bool,
    /// Which pass through the block this is, from 1. It is 0 until the block first starts.
    repetition: u32,
    /// The order of this repetition, as indices into the block's trials. `place` is the current
    /// position in it.
    order: Vec<usize>,
    place: usize,
    current: ProblemProgress,
    passes_in_a_row: u32,
    failures_in_a_row: u32,
}

/// The tries so far at the current problem.
#[derive(Default)]
struct ProblemProgress {
    /// The problem, once it has been shown. Every try uses the same problem, even if the
    /// participant chose it.
    problem: Option<Problem>,
    failed_tries: u32,
    owes_demo: bool,
    /// Whether the experimenter broke off the latest try at the problem.
    is_repeated: bool,
}

impl BlockProgress {
    pub fn new(block: Arc<Block>) -> BlockProgress {
        BlockProgress {
            block,
            started: None,
            time_before_resumes: Micros::ZERO,
            has_ended: false,
            declined_again: false,
            repetition: 0,
            order: vec![],
            place: 0,
            current: ProblemProgress::default(),
            passes_in_a_row: 0,
            failures_in_a_row: 0,
        }
    }

    /// Whether the block has started, and has neither ended nor been broken off since.
    pub fn is_running(&self) -> bool {
        self.started.is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The current trial. `None` at the end of a repetition.
    pub fn trial(&self) -> Option<&TrialPlan> {
        let index = *self.order.get(self.place)?;
        Some(&self.block.trials[index])
    }

    /// The current trial's task, which is fixed from its first try on.
    pub fn task(&self) -> Option<Task> {
        let planned = self.trial()?.task;
        Some(self.current.problem.map_or(planned, Task::Fixed))
    }

    /// Whether the problem has not been shown yet, or is starting again because the experimenter
    /// asked for that.
    pub fn is_first_showing(&self) -> bool {
        self.current.problem.is_none() || self.current.is_repeated
    }

    /// Why the block should end now, if it should.
    pub fn due_ending(&self) -> Option<BlockEnding> {
        let block = &self.block;
        // The demo after a failure is shown before any stopping rule ends the block.
        let is_met = |rule: Option<u32>, count: u32| {
            !self.current.owes_demo && rule.is_some_and(|needed| count >= needed)
        };
        let is_out_of_time = block
            .time_limit
            .is_some_and(|limit| self.time_before_resumes >= limit);
        let may_go_again = block.repeat == Repeat::Ask && !self.declined_again;
        let has_ever_started = self.repetition > 0;
        if !has_ever_started {
            None
        } else if is_met(block.until_passes, self.passes_in_a_row) {
            Some(BlockEnding::Criterion)
        } else if is_met(block.stop_after_failures, self.failures_in_a_row) {
            Some(BlockEnding::Failures)
        } else if is_out_of_time {
            Some(BlockEnding::TimeLimit)
        } else if self.trial().is_none() && !may_go_again {
            Some(BlockEnding::Finished)
        } else {
            None
        }
    }

    /// When the block's time runs out.
    pub fn deadline(&self, watch: &Stopwatch) -> Option<Micros> {
        watch.when(self.started? + self.block.time_limit? - self.time_before_resumes)
    }

    /// Whether the block has finished a repetition, and would go on only because the participant
    /// may choose to repeat it.
    pub fn is_between_optional_repetitions(&self) -> bool {
        let is_after_one = self.trial().is_none();
        let is_before_another =
            self.repetition > 1 && self.place == 0 && self.current.problem.is_none();
        self.block.repeat == Repeat::Ask && self.is_running() && (is_after_one || is_before_another)
    }

    /// The next try of the current trial, with its values drawn from the session's seed.
    pub fn presentation(&self, problem: Problem, context: &Context) -> Option<Presentation> {
        let trial = self.trial()?;
        let current = &self.current;
        // A demo carries the number of the try that it follows.
        let (try_number, settings) = if current.owes_demo {
            (current.failed_tries, demo_settings(&trial.settings))
        } else {
            (current.failed_tries + 1, trial.settings.clone())
        };
        let mut shown = Presentation {
            number: trial
                .imported
                .map_or(context.last_trial_number() + 1, |imported| imported.number),
            block: self.block.name.clone(),
            practice: self.block.practice,
            name: trial.name.clone().unwrap_or_else(|| problem.default_name()),
            problem,
            repetition: self.repetition,
            try_number: trial
                .imported
                .and_then(|imported| imported.try_number)
                .unwrap_or(try_number),
            resumed: current.is_repeated,
            exempt: trial.exempt,
            timed: trial.imported.is_none_or(|imported| imported.timed),
            lacks_violations: trial.imported.is_some_and(|own| own.lacks_violations),
            earlier_points: context.points_so_far(self.block.practice),
            progress: settings.show_progress.then(|| self.progress()),
            settings,
        };
        shown.draw_ranges(context.header.session_seed());
        Some(shown)
    }

    /// The number of the current problem, and how many the block has at most. Where the participant
    /// decides on repetitions, each is counted by itself.
    fn progress(&self) -> (usize, usize) {
        let count = self.order.len();
        match self.block.repeat {
            Repeat::Times(times) => {
                let before = count * (self.repetition as usize - 1);
                (before + self.place + 1, count * times as usize)
            }
            Repeat::Ask => (self.place + 1, count),
        }
    }

    pub fn apply(&mut self, record: &Record, context: &Context) {
        let now = context.watch.read(record.time);
        let seed = context.header.session_seed();
        match &record.event {
            Event::BlockStart { .. } => {
                self.started = Some(now);
                self.begin_planned_repetition(seed);
            }
            Event::TrialStart(shown) => {
                self.current.problem = Some(shown.problem);
                self.current.is_repeated = false;
            }
            Event::TrialEnd { .. } => {
                if let Some(trial) = &context.trial {
                    self.record_outcome(trial);
                }
                self.begin_planned_repetition(seed);
            }
            Event::Intervention {
                action: Intervention::SkipTrial,
                ..
            } => {
                self.next_problem();
                self.begin_planned_repetition(seed);
            }
            Event::Again { yes } => {
                self.declined_again = !yes;
                if *yes && self.trial().is_none() {
                    self.begin_repetition(seed);
                }
            }
            Event::BlockEnd { .. } => {
                self.has_ended = true;
                self.started = None;
            }
            Event::Resume { .. } => {
                if let Some(started) = self.started.take() {
                    self.time_before_resumes += now - started;
                }
            }
            _ => {}
        }
    }

    /// Begins a repetition if none is under way and `repeat` calls for another. This is called at
    /// the block's start and after each trial.
    fn begin_planned_repetition(&mut self, seed: SessionSeed) {
        let planned = self.block.repeat.times().unwrap_or(1);
        if self.trial().is_none() && self.repetition < planned {
            self.begin_repetition(seed);
        }
    }

    fn begin_repetition(&mut self, seed: SessionSeed) {
        self.repetition += 1;
        self.order = self.block.trial_order(seed, self.repetition);
        self.place = 0;
    }

    fn record_outcome(&mut self, trial: &Trial) {
        if let Some(outcome @ (Outcome::Interrupted | Outcome::Skipped)) = trial.outcome {
            self.current.is_repeated = outcome == Outcome::Skipped;
            return;
        }
        match trial.passed() {
            Some(true) => {
                self.passes_in_a_row += 1;
                self.failures_in_a_row = 0;
                self.next_problem();
            }
            Some(false) => self.record_failure(trial),
            None => self.next_problem(),
        }
    }

    fn record_failure(&mut self, trial: &Trial) {
        self.passes_in_a_row = 0;
        self.current.failed_tries += 1;
        if trial.has_another_try() {
            return;
        }
        if !trial.shown.exempt {
            self.failures_in_a_row += 1;
        }
        if trial.shown.settings.demo_after_failure {
            self.current.owes_demo = true;
        } else {
            self.next_problem();
        }
    }

    fn next_problem(&mut self) {
        self.place += 1;
        self.current = ProblemProgress::default();
    }
}

/// The settings of the demo that follows a failure. The demo looks as the failed trial did, but has
/// no limits and no questions.
fn demo_settings(failed: &Settings) -> Settings {
    let mut settings = Settings {
        mode: Mode::Demo,
        show_goal: failed.show_goal,
        show_minimum: failed.show_minimum,
        show_moves: failed.show_moves,
        show_progress: failed.show_progress,
        large_goal: failed.large_goal,
        advance: failed.advance,
        blank: failed.blank,
        tags: failed.tags.clone(),
        pause_button: failed.pause_button,
        show_pointer: failed.show_pointer,
        record_pointer: failed.record_pointer,
        appearance: failed.appearance.clone(),
        text: failed.text.clone(),
        ..Settings::under(failed.rules())
    };
    settings.drop_what_cannot_act();
    settings
}
