//! A block's trials, from `block_start` to `block_end`: each problem with its tries, until the
//! block runs out or one of its stopping rules is met.

mod board;
mod progress;

use std::rc::Rc;

use progress::BlockProgress;

use super::{Flow, Step};
use crate::protocol::{Block, Task};
use crate::puzzle::Problem;
use crate::session::context::Context;
use crate::session::event::{BlockEnding, Event, Outcome, Record};
use crate::session::{Input, Screen, Stamp, Trial};
use crate::time::Micros;

struct TrialsStep {
    block: Rc<Block>,
    progress: BlockProgress,
}

pub fn step(block: &Rc<Block>) -> Box<dyn Step> {
    Box::new(TrialsStep {
        block: block.clone(),
        progress: BlockProgress::new(block.clone()),
    })
}

impl Step for TrialsStep {
    fn apply(&mut self, record: &Record, context: &Context) {
        self.progress.apply(record, context);
    }

    fn is_done(&self) -> bool {
        self.progress.has_ended()
    }

    fn begin(&mut self, time: Micros, context: &mut Context) -> Flow {
        if let Some(ending) = self.progress.due_ending() {
            self.end_block(time, ending, context);
            return Flow::GoOn;
        }
        if !self.progress.is_running() {
            let block = self.block.name.clone();
            context.log(time, Event::BlockStart { block });
            return Flow::GoOn;
        }
        let Some(trial) = self.progress.trial() else {
            context.show(Screen::Again);
            return Flow::Wait;
        };
        match &trial.instructions {
            Some(text) if self.progress.is_first_showing() => {
                context.show_instructions(text, std::slice::from_ref(trial));
            }
            _ => self.offer_trial(context),
        }
        Flow::Wait
    }

    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow {
        match (context.screen(), input) {
            (Screen::Instructions(_), Input::Continue) => self.offer_trial(context),
            (&Screen::Choose(least, most), Input::Choose(disks))
                if (least..=most).contains(&disks) =>
            {
                self.present(Problem::classic(disks), context);
            }
            (Screen::Onset(shown), Input::Shown) => {
                context.log(stamp.time, Event::TrialStart(shown.clone()));
                context.show_in_place(Screen::Board);
            }
            (Screen::Board, input) => board::respond(stamp, input, context),
            (Screen::Result { until: None }, Input::Continue) => return Flow::GoOn,
            (Screen::Again, Input::Again(yes)) => {
                context.log(stamp.time, Event::Again { yes });
                return Flow::GoOn;
            }
            // The input means nothing on this screen.
            _ => {}
        }
        Flow::Wait
    }

    fn deadline(&self, context: &Context) -> Option<Micros> {
        let of_trial = context.running_trial().and_then(Trial::deadline);
        let of_result = match *context.screen() {
            Screen::Result { until: Some(until) } => context.watch.when(until),
            _ => None,
        };
        let of_block = self.progress.deadline(&context.watch);
        [of_trial, of_result, of_block].into_iter().flatten().min()
    }

    fn expire(&mut self, time: Micros, context: &mut Context) -> Flow {
        let is_trial_due = context.running_trial().and_then(Trial::deadline) == Some(time);
        let is_block_due = self.progress.deadline(&context.watch) == Some(time);
        if is_trial_due {
            board::end_trial(time, Outcome::TimeLimit, context);
        }
        if is_block_due {
            board::end_trial(time, Outcome::Unfinished, context);
            self.end_block(time, BlockEnding::TimeLimit, context);
        }
        // A trial's own time limit leads to its result.
        if is_trial_due && !is_block_due {
            Flow::Wait
        } else {
            Flow::GoOn
        }
    }

    /// A block with no trial left to run ends as it would have, so that the session is complete.
    fn leave(&mut self, time: Micros, are_later_steps_optional: bool, context: &mut Context) {
        board::end_trial(time, Outcome::Interrupted, context);
        if let Some(ending) = self.progress.due_ending() {
            self.end_block(time, ending, context);
        } else if are_later_steps_optional && self.progress.is_between_optional_repetitions() {
            self.end_block(time, BlockEnding::Finished, context);
        }
    }

    fn repeats_earlier_steps_on_resume(&self) -> bool {
        !self.is_done() && self.progress.due_ending().is_none()
    }
}

impl TrialsStep {
    /// Shows the current trial's board, or first lets the participant choose its disks.
    fn offer_trial(&self, context: &mut Context) {
        match self.progress.task() {
            Some(Task::Fixed(problem)) => self.present(problem, context),
            Some(Task::Choose(least, most)) => context.show(Screen::Choose(least, most)),
            None => {}
        }
    }

    fn present(&self, problem: Problem, context: &mut Context) {
        let last_number = context.trial.as_ref().map_or(0, |last| last.shown.number);
        if let Some(shown) = self.progress.presentation(problem, last_number) {
            context.show(Screen::Onset(Box::new(shown)));
        }
    }

    fn end_block(&self, time: Micros, ending: BlockEnding, context: &mut Context) {
        let block = self.block.name.clone();
        context.log(time, Event::BlockEnd { block, ending });
    }
}
