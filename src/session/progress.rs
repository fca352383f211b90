//! How far through its plan a session is. It changes only by events, so a resume finds its place by replaying them.

use std::collections::BTreeSet;

use super::event::{BlockEnding, Event, Header, Outcome, Presentation};
use super::stopwatch::Stopwatch;
use super::trial::Trial;
use crate::protocol::{Block, Mode, Plan, Question, Repeat, Settings, TrialPlan};
use crate::puzzle::Problem;
use crate::time::Micros;

/// What comes next.
pub enum Step<'a> {
    Ask(&'a Question),
    Open(&'a Block),
    Present(&'a TrialPlan),
    AskAgain,
    Close(BlockEnding),
    Rest(Micros),
    Finish,
}

#[derive(Default)]
pub struct Progress {
    /// The session's own time, without pauses.
    pub watch: Stopwatch,
    /// No block has opened in this sitting, so the rules may need telling.
    pub is_fresh: bool,
    answered: BTreeSet<String>,
    last_trial: u32,
    block: usize,
    run: Run,
}

/// The state of the current block.
#[derive(Default)]
struct Run {
    /// The reading of the session's watch when the block opened in this sitting.
    opened: Option<Micros>,
    earlier_sittings: Micros,
    closed: bool,
    declined_again: bool,
    repetition: u32,
    order: Vec<usize>,
    slot: usize,
    failed_tries: u32,
    passes_in_a_row: u32,
    failures_in_a_row: u32,
    /// Once presented, the slot's problem stays for every try, even if the participant chose it.
    problem: Option<Problem>,
    owes_demo: bool,
    was_cut: bool,
}

impl Progress {
    pub fn next<'a>(&self, plan: &'a Plan) -> Step<'a> {
        let unanswered = |questions: &'a [Question]| {
            questions
                .iter()
                .find(|question| !self.answered.contains(&question.name))
        };
        if let Some(field) = unanswered(&plan.fields) {
            return Step::Ask(field);
        }
        let (Some(block), run) = (plan.blocks.get(self.block), &self.run) else {
            return Step::Finish;
        };
        if run.closed {
            return unanswered(&block.questions).map_or(Step::Rest(block.rest), Step::Ask);
        }
        let reached = |rule: Option<u32>, count: u32| {
            !run.owes_demo && rule.is_some_and(|needed| count >= needed)
        };
        let trial = run.order.get(run.slot).map(|&index| &block.trials[index]);
        match trial {
            _ if run.repetition == 0 => Step::Open(block),
            _ if reached(block.until_passes, run.passes_in_a_row) => {
                Step::Close(BlockEnding::Criterion)
            }
            _ if reached(block.stop_after_failures, run.failures_in_a_row) => {
                Step::Close(BlockEnding::Failures)
            }
            _ if block
                .time_limit
                .is_some_and(|limit| run.earlier_sittings >= limit) =>
            {
                Step::Close(BlockEnding::TimeLimit)
            }
            None if block.repeat != Repeat::Ask || run.declined_again => {
                Step::Close(BlockEnding::Finished)
            }
            _ if run.opened.is_none() => Step::Open(block),
            None => Step::AskAgain,
            Some(trial) => Step::Present(trial),
        }
    }

    pub fn block<'a>(&self, plan: &'a Plan) -> Option<&'a Block> {
        plan.blocks.get(self.block)
    }

    /// When the open block's time runs out.
    pub fn deadline(&self, plan: &Plan) -> Option<Micros> {
        self.watch
            .when(self.run.opened? + self.block(plan)?.time_limit? - self.run.earlier_sittings)
    }

    /// Whether only the participant's wish to play again stands before the end.
    pub fn could_finish(&self, plan: &Plan) -> bool {
        let run = &self.run;
        let is_between_passes = run.slot >= run.order.len()
            || (run.repetition > 1 && run.slot == 0 && run.problem.is_none());

        let is_optional = |block: &Block| block.repeat == Repeat::Ask && block.questions.is_empty();
        self.is_last_block(plan)
            && run.opened.is_some()
            && is_between_passes
            && self.block(plan).is_some_and(is_optional)
    }

    pub fn is_last_block(&self, plan: &Plan) -> bool {
        self.block + 1 == plan.blocks.len()
    }

    pub fn is_first_showing(&self) -> bool {
        self.run.problem.is_none() || self.run.was_cut
    }

    pub fn has_another_try(&self) -> bool {
        self.run.failed_tries > 0 && !self.run.owes_demo
    }

    /// The problem that has been presented already, and is to come again.
    pub fn problem(&self) -> Option<Problem> {
        self.run.problem
    }

    pub fn presentation(&self, block: &Block, trial: &TrialPlan, problem: Problem) -> Presentation {
        let demo = || Settings {
            mode: Mode::Demo,
            show_goal: trial.settings.show_goal,
            show_minimum: trial.settings.show_minimum,
            show_moves: trial.settings.show_moves,
            advance: trial.settings.advance,
            ..Settings::default()
        };
        Presentation {
            number: trial
                .imported
                .map_or(self.last_trial + 1, |imported| imported.number),
            block: block.name.clone(),
            practice: block.practice,
            name: trial.name.clone().unwrap_or_else(|| problem.default_name()),
            problem,
            repetition: self.run.repetition,
            try_number: self.run.failed_tries + u32::from(!self.run.owes_demo),
            resumed: self.run.was_cut,
            exempt: trial.exempt,
            timed: trial.imported.is_none_or(|imported| imported.timed),
            settings: if self.run.owes_demo {
                demo()
            } else {
                trial.settings.clone()
            },
        }
    }

    /// `trial` is the latest one, with this event already applied.
    pub fn apply(
        &mut self,
        plan: &Plan,
        header: &Header,
        time: Micros,
        event: &Event,
        trial: Option<&Trial>,
    ) {
        let run = &mut self.run;
        match event {
            Event::SessionStart(_) => self.is_fresh = true,
            Event::Answer { name, .. } => drop(self.answered.insert(name.clone())),
            Event::BlockStart { .. } => {
                (run.opened, self.is_fresh) = (Some(self.watch.read(time)), false)
            }
            Event::TrialStart(shown) => {
                (self.last_trial, run.problem, run.was_cut) =
                    (shown.number, Some(shown.problem), false)
            }
            Event::TrialEnd { .. } => trial.into_iter().for_each(|trial| run.count(trial)),
            Event::Again { yes } => run.declined_again = !yes,
            Event::BlockEnd { .. } => (run.closed, run.opened) = (true, None),
            Event::Pause => self.watch.stop(time),
            Event::Unpause => self.watch.go(time),
            Event::Resume { .. } => {
                run.earlier_sittings += run
                    .opened
                    .take()
                    .map_or(Micros::ZERO, |opened| self.watch.read(time) - opened);
                self.watch.go(time);
                self.is_fresh = true;
            }
            _ => {}
        }
        let Some(block) = plan.blocks.get(self.block) else {
            return;
        };
        let is_owed_a_pass =
            run.opened.is_some() && run.repetition < block.repeat.times().unwrap_or(1);
        if run.slot >= run.order.len() && (is_owed_a_pass || *event == (Event::Again { yes: true }))
        {
            run.repetition += 1;
            (run.order, run.slot) = (block.trial_order(header.session_seed(), run.repetition), 0);
        }
        let is_rested = block.rest == Micros::ZERO || *event == Event::RestEnd;
        if run.closed
            && is_rested
            && block
                .questions
                .iter()
                .all(|question| self.answered.contains(&question.name))
        {
            (self.block, self.run) = (self.block + 1, Run::default());
        }
    }
}

impl Run {
    fn count(&mut self, trial: &Trial) {
        if trial.outcome == Some(Outcome::Interrupted) {
            self.was_cut = true;
            return;
        }
        match trial.passed() {
            Some(true) => {
                (self.passes_in_a_row, self.failures_in_a_row) = (self.passes_in_a_row + 1, 0)
            }
            Some(false) => {
                (self.passes_in_a_row, self.failed_tries) = (0, self.failed_tries + 1);
                if self.failed_tries < trial.shown.settings.tries {
                    return;
                }
                self.failures_in_a_row += u32::from(!trial.shown.exempt);
                if trial.shown.settings.demo_after_failure {
                    self.owes_demo = true;
                    return;
                }
            }
            None => {}
        }
        (self.slot, self.failed_tries, self.problem, self.owes_demo) =
            (self.slot + 1, 0, None, false);
    }
}
