//! A block is a sequence of steps. Each kind of step has a module here.

#![allow(
    dead_code,
    unused_imports,
    reason = "the check of a log against its plan reads `Due`"
)]

mod after_trial;
mod due;
mod pages;
mod question;
mod quiz;
mod rest;
mod scanner;
mod trials;

use std::rc::Rc;

pub use due::Due;
pub use trials::{BlockProgress, due_in_interruption, timers};

use super::context::Context;
use super::event::{Outcome, Record};
use super::{Input, Stamp};
use crate::base::time::Micros;
use crate::engine::plan::{Block, Plan};

/// Steps in the order in which they run.
pub type Steps = Vec<Box<dyn Step>>;

/// What comes before the first block.
pub fn before_blocks(plan: &Plan) -> Steps {
    plan.fields.iter().map(question::step).collect()
}

/// What comes last, whether the blocks are done or the participant has left them.
pub fn after_blocks(plan: &Plan) -> Steps {
    vec![pages::debrief(&plan.debrief)]
}

/// A block's steps.
pub fn of_block(block: &Rc<Block>) -> Steps {
    let mut steps = vec![pages::instructions(block)];
    if !block.quiz.is_empty() {
        steps.push(quiz::step(block));
    }
    // No step may stand between these two: `scan_onset_ms` is scored only where `block_start`
    // directly follows the pulse.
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

/// What should happen once a step has acted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    /// The screen is the participant's.
    Wait,
    /// The first step that is not done begins, which may be the same one again.
    GoOn,
}

/// One part of a block. The first step that is not done is the current one, unless another cuts in.
///
/// A resume makes the steps anew and passes the log through `apply`, so a step is done after a
/// resume only if an event has told it so. One that logs nothing may mark itself done in `respond`,
/// and must then also take a later step's event as proof, as the instructions take `block_start`.
pub trait Step {
    /// Every step of the block is told of every event, once the call that logged it has returned.
    fn apply(&mut self, record: &Record, context: &Context);

    fn is_done(&self) -> bool;

    /// Shows a screen and waits, or gets further by itself and goes on.
    fn begin(&mut self, time: Micros, context: &mut Context) -> Flow;

    /// Takes the place of `begin` when a log is checked against its plan. It returns what the log
    /// must show next, up to an event that `apply` follows. A step that no event tells that it is
    /// done marks itself as done here.
    fn take_due(&mut self, context: &mut Context) -> Vec<Due>;

    /// How far the block has got, if this is the step that runs its trials.
    fn block_progress(&self) -> Option<&BlockProgress> {
        None
    }

    /// Input while this step is current and the session is not paused.
    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow;

    /// When it next acts by itself.
    fn deadline(&self, _context: &Context) -> Option<Micros> {
        None
    }

    /// Its deadline has come. Afterwards it must be done, or have a later one or none.
    fn expire(&mut self, _time: Micros, _context: &mut Context) -> Flow {
        Flow::Wait
    }

    /// The session is being ended while this step is current.
    fn leave(&mut self, _time: Micros, _are_later_steps_optional: bool, _context: &mut Context) {}

    /// The experimenter does away with its screen, and a running trial ends with this outcome. The
    /// step must not be done afterwards.
    fn break_off(&mut self, time: Micros, _outcome: Outcome, context: &mut Context) {
        self.leave(time, false, context);
    }

    /// Whether its screen is a trial that has not ended, or leads up to one.
    fn shows_trial(&self, _context: &Context) -> bool {
        false
    }

    /// Whether a session that ends without it is still complete.
    fn is_optional(&self) -> bool {
        false
    }

    /// Whether it goes before all others whenever the session goes on and it is not done.
    fn cuts_in(&self) -> bool {
        false
    }

    /// Whether it stays as it is when a later step asks for the earlier ones again.
    fn happens_only_once(&self) -> bool {
        false
    }

    /// Whether a resume should run the block's earlier steps again, even those that were done.
    /// The trials ask for that while any are left, so that nobody goes on without instructions.
    fn repeats_earlier_steps_on_resume(&self) -> bool {
        false
    }
}
