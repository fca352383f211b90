//! A session's place among the steps of its plan.

use std::sync::Arc;

use super::context::Context;
use super::event::{Event, Intervention};
use super::steps::{self, BlockProgress, Step, Steps};
use crate::engine::plan::{Block, Plan, Question};

/// The steps of the block that the session is in. A block's steps are created when the block is
/// reached.
pub struct Sequence {
    steps: Steps,
    /// The index of the step that has cut in, and so runs before the first unfinished step.
    cutting_in: Option<usize>,
    /// The current block. `None` before the first block, and after the last.
    block: Option<Arc<Block>>,
    blocks_begun: usize,
    /// How many of the log's records have been passed to the steps.
    records_applied: usize,
}

impl Sequence {
    pub fn new(plan: &Plan) -> Sequence {
        let mut sequence = Sequence {
            steps: steps::before_blocks(plan),
            cutting_in: None,
            block: None,
            blocks_begun: 0,
            records_applied: 0,
        };
        sequence.pass_finished_blocks(plan);
        sequence
    }

    /// The step that is running. `None` once every step of the plan is done.
    pub fn current(&self) -> Option<&dyn Step> {
        Some(&*self.steps[self.position()?])
    }

    pub fn current_mut(&mut self) -> Option<&mut dyn Step> {
        let position = self.position()?;
        Some(&mut *self.steps[position])
    }

    pub fn block(&self) -> Option<&Block> {
        self.block.as_deref()
    }

    /// Whether this question comes at the end of a block, and the next block waits for the scanner.
    pub fn leads_up_to_scan(&self, plan: &Plan, question: &Question) -> bool {
        let next_block = plan.blocks.get(self.blocks_begun);
        self.block()
            .is_some_and(|block| block.questions.contains(question))
            && next_block.is_some_and(|next| next.wait_for_scanner)
    }

    /// How far the current block has got through its trials.
    pub fn block_progress(&self) -> Option<&BlockProgress> {
        self.steps.iter().find_map(|step| step.block_progress())
    }

    /// Gives the context the current block and its style, and lets an unfinished step that cuts in
    /// go before the others. Call this whenever the next step is about to begin.
    pub fn enter_step(&mut self, plan: &Plan, context: &mut Context) {
        let block = self.block();
        context.block = block.map(|block| block.name.clone());
        let style = block.map_or(&plan.style, |block| &block.style);
        context.style.clone_from(style);
        let mut steps = self.steps.iter();
        self.cutting_in = steps.position(|step| step.cuts_in() && !step.is_done());
    }

    /// Returns to the step that another step had cut in on.
    pub fn stop_cutting_in(&mut self) {
        self.cutting_in = None;
    }

    /// Skips the rest of the blocks, and goes to the steps that end the session.
    pub fn skip_to_end(&mut self, plan: &Plan) {
        self.steps = steps::after_blocks(plan);
        self.cutting_in = None;
        self.block = None;
        self.blocks_begun = plan.blocks.len();
    }

    /// Whether the session would still be complete without all the steps after the current one.
    pub fn are_later_steps_optional(&self, plan: &Plan) -> bool {
        let after_current = self
            .position()
            .map_or(self.steps.len(), |current| current + 1);
        let later = &self.steps[after_current..];
        self.is_in_last_block(plan) && later.iter().all(|step| step.is_optional())
    }

    /// Whether the session would still be complete without all the unfinished steps.
    pub fn are_remaining_steps_optional(&self, plan: &Plan) -> bool {
        let mut left = self.steps.iter().filter(|step| !step.is_done());
        self.is_in_last_block(plan) && left.all(|step| step.is_optional())
    }

    /// Passes each new record to the steps, and moves on to the next block when they are all done.
    pub fn catch_up(&mut self, plan: &Plan, context: &Context) {
        for record in &context.records()[self.records_applied..] {
            for step in &mut self.steps {
                step.apply(record, context);
            }
            match record.event {
                Event::Resume { .. } => self.repeat_earlier_steps(),
                Event::Intervention {
                    action: Intervention::SkipBlock,
                    ..
                } => {
                    self.steps.clear();
                    self.cutting_in = None;
                }
                _ => {}
            }
            self.pass_finished_blocks(plan);
        }
        self.records_applied = context.records().len();
        // A step may be done without having logged anything.
        self.pass_finished_blocks(plan);
    }

    fn is_in_last_block(&self, plan: &Plan) -> bool {
        self.blocks_begun == plan.blocks.len()
    }

    fn position(&self) -> Option<usize> {
        let is_due = |&index: &usize| !self.steps[index].is_done();
        let mut in_order = self.cutting_in.into_iter().chain(0..self.steps.len());
        in_order.find(is_due)
    }

    fn pass_finished_blocks(&mut self, plan: &Plan) {
        while self.position().is_none()
            && let Some(block) = plan.blocks.get(self.blocks_begun)
        {
            let block = Arc::new(block.clone());
            self.steps = steps::of_block(&block);
            self.cutting_in = None;
            self.block = Some(block);
            self.blocks_begun += 1;
        }
    }

    /// After a resume, resets the steps before the first step that asks for them to be repeated.
    fn repeat_earlier_steps(&mut self) {
        let mut steps = self.steps.iter();
        if let Some(position) = steps.position(|step| step.repeats_earlier_steps_on_resume())
            && let Some(block) = &self.block
        {
            let fresh = steps::of_block(block).into_iter().take(position);
            for (step, anew) in self.steps.iter_mut().zip(fresh) {
                if !step.happens_only_once() {
                    *step = anew;
                }
            }
        }
    }
}
