//! A block is a sequence of steps. Each kind of step has a module here.

mod after_trial;
mod due;
mod pages;
mod question;
mod quiz;
mod rest;
mod scanner;
mod trials;

use std::sync::Arc;

pub use due::Due;
pub use trials::{BlockProgress, due_in_interruption, timers};

use super::context::Context;
use super::event::{Outcome, Record};
use super::flow::Flow;
use super::{Input, Stamp};
use crate::base::time::Micros;
use crate::engine::plan::{Block, Plan};

/// Steps in the order in which they run.
pub type Steps = Vec<Box<dyn Step>>;

/// The steps before the first block.
pub fn before_blocks(plan: &Plan) -> Steps {
    plan.fields.iter().map(question::step).collect()
}

/// The steps that end a session, whether the blocks were finished or the participant left them
/// early.
pub fn after_blocks(plan: &Plan) -> Steps {
    vec![pages::debrief(&plan.debrief)]
}

/// A block's steps.
pub fn of_block(block: &Arc<Block>) -> Steps {
    let mut steps = vec![pages::instructions(block)];
    if !block.quiz.is_empty() {
        steps.push(quiz::step(block));
    }
    // No step may come between the wait for the scanner and the trials, because `scan_onset_ms` is
    // scored only if `block_start` directly follows the pulse.
    if block.wait_for_scanner {
        steps.push(scanner::step());
    }
    steps.push(trials::step(block));
    steps.push(after_trial::step());
    steps.extend(block.questions.iter().map(question::step));
    if block.rest > Micros::ZERO {
        steps.push(rest::step(block.rest));
    }
    steps
}

/// One part of a block. The first step that is not done is the current one, unless another step
/// cuts in.
///
/// A resume creates new steps and passes the whole log through `apply`, so after a resume a step is
/// done only if some event shows that it is. A step that logs nothing may mark itself done in
/// `respond`. It must then also treat a later step's event as proof that it is done, as the
/// instructions do with `block_start`.
pub trait Step: Send {
    /// Updates the step with a logged event. Every step of the block gets every event, after the
    /// call that logged the event has returned.
    fn apply(&mut self, record: &Record, context: &Context);

    fn is_done(&self) -> bool;

    /// Starts the step. It either shows a screen and returns `Flow::Wait`, or makes progress
    /// without input and returns `Flow::GoOn`.
    fn begin(&mut self, time: Micros, context: &mut Context) -> Flow;

    /// Takes the place of `begin` when a log is checked against its plan. It returns what the log
    /// must show next, up to an event that `apply` follows. A step that no event tells that it is
    /// done marks itself as done here.
    fn take_due(&mut self, context: &mut Context) -> Vec<Due>;

    /// How far the block has got, if this is the step that runs its trials.
    fn block_progress(&self) -> Option<&BlockProgress> {
        None
    }

    /// Handles an input. It is called only while this step is current and the session is not
    /// paused.
    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow;

    /// When the step will next act without any input.
    fn deadline(&self, _context: &Context) -> Option<Micros> {
        None
    }

    /// Called when the step's deadline has come. Afterwards the step must be done, or have a later
    /// deadline or none.
    fn expire(&mut self, _time: Micros, _context: &mut Context) -> Flow {
        Flow::Wait
    }

    /// Called when the session is ended while this step is current.
    fn leave(&mut self, _time: Micros, _are_later_steps_optional: bool, _context: &mut Context) {}

    /// Called when the experimenter removes the step's screen. A running trial ends with this
    /// outcome. The step must not be done afterwards.
    fn break_off(&mut self, time: Micros, _outcome: Outcome, context: &mut Context) {
        self.leave(time, false, context);
    }

    /// Whether the step's screen is a trial that has not ended, or leads up to one.
    fn shows_trial(&self, _context: &Context) -> bool {
        false
    }

    /// Whether a session that ends without this step is still complete.
    fn is_optional(&self) -> bool {
        false
    }

    /// Whether this step, as long as it is not done, goes before all others each time the session
    /// moves on.
    fn cuts_in(&self) -> bool {
        false
    }

    /// Whether this step keeps its state when a resume repeats the block's earlier steps.
    fn happens_only_once(&self) -> bool {
        false
    }

    /// Whether a resume should run the block's earlier steps again, even those that were done. The
    /// step of trials asks for that while any trials are left, so that nobody continues without
    /// instructions.
    fn repeats_earlier_steps_on_resume(&self) -> bool {
        false
    }
}
