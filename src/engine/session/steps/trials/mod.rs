//! A block's trials, from `block_start` to `block_end`: each problem with its tries, until the
//! block runs out or one of its stopping rules is met.

mod board;
mod effects;
mod interruption;
mod progress;
mod sounds;
pub mod timers;

use std::sync::Arc;

use interruption::Interruption;
pub use interruption::due_in_interruption;
pub use progress::BlockProgress;
use timers::Timer;

use super::{Due, Flow, Step};
use crate::base::time::Micros;
use crate::engine::language::Vocabulary;
use crate::engine::plan::{Block, Mode, Page, Pages, Task};
use crate::engine::session::context::Context;
use crate::engine::session::event::{BlockEnding, Event, Outcome, PageExit, PageKind, Record};
use crate::engine::session::reader::Reader;
use crate::engine::session::{Input, Screen, Stamp, Trial};
use crate::engine::tower::Problem;

struct TrialsStep {
    block: Arc<Block>,
    progress: BlockProgress,
    /// Shows the instructions that belong to a single trial.
    reader: Reader,
    interruption: Interruption,
}

/// What a block does next.
enum Next {
    /// Starts or ends the block.
    Log(Event),
    AskAgain,
    /// Shows the current trial, after these pages.
    Trial(Vec<Page>),
}

pub fn step(block: &Arc<Block>) -> Box<dyn Step> {
    Box::new(TrialsStep {
        block: block.clone(),
        progress: BlockProgress::new(block.clone()),
        reader: Reader::new(PageKind::TrialInstructions),
        interruption: Interruption::new(),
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
        // The block's time may have run out during a trial's questions or its blank screen.
        let deadline = self.progress.deadline(&context.watch);
        let is_out_of_time = deadline.is_some_and(|deadline| deadline <= time);
        match self.take_next(is_out_of_time, context) {
            Next::Log(event) => {
                context.log(time, event);
                Flow::GoOn
            }
            Next::AskAgain => {
                context.show(Screen::Again);
                Flow::Wait
            }
            Next::Trial(pages) => {
                let flow = self.reader.open(pages, time, context);
                self.offer_trial_after(flow, time, context)
            }
        }
    }

    /// Leaves the block's time limit to the caller, because a log does not say when a step began.
    fn take_due(&mut self, context: &mut Context) -> Vec<Due> {
        match self.take_next(false, context) {
            Next::Log(event) => vec![Due::Event(event)],
            Next::AskAgain => vec![Due::Again],
            Next::Trial(pages) => vec![Due::Pages(self.reader.kind(), pages), Due::Trial],
        }
    }

    fn block_progress(&self) -> Option<&BlockProgress> {
        Some(&self.progress)
    }

    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow {
        if is_interrupted(context) {
            let time = stamp.time.max(context.time());
            self.interruption.respond(time, input, context);
            return Flow::Wait;
        }
        match (context.screen(), input) {
            (Screen::Page(_), input) => {
                let flow = self.reader.respond(stamp.time, &input, context);
                return self.offer_trial_after(flow, stamp.time, context);
            }
            (&Screen::Choose(least, most), Input::Choose(disks))
                if (least..=most).contains(&disks) =>
            {
                if let Some(trial) = self.progress.trial() {
                    self.present(trial.chosen(disks), stamp.time, context);
                }
            }
            (Screen::Onset(shown), Input::Shown) => {
                let screen = screen_of(shown.settings.mode);
                context.log(stamp.time, Event::TrialStart(shown.clone()));
                context.show_in_place(screen);
            }
            (Screen::Return, Input::Shown) => resume_trial(stamp.time, context),
            (Screen::Board | Screen::Count, input) => {
                effects::respond(stamp, input, context);
                if context
                    .running_trial()
                    .is_some_and(Trial::is_interruption_due)
                {
                    self.interruption.announce(context.time(), context);
                }
            }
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
        let of_trial = timers::next(context).map(|(time, _)| time);
        let of_screen = match *context.screen() {
            _ if is_interrupted(context) => self.interruption.deadline(context),
            Screen::Result { until: Some(until) } | Screen::Fixation { until, .. } => {
                context.watch.when(until)
            }
            _ => self.reader.deadline(context),
        };
        let of_block = self.progress.deadline(&context.watch);
        [of_trial, of_screen, of_block].into_iter().flatten().min()
    }

    fn expire(&mut self, time: Micros, context: &mut Context) -> Flow {
        if let Some((due, timer)) = timers::next(context)
            && due == time
        {
            self.run_out(timer, time, context);
            return Flow::Wait;
        }
        if self.progress.deadline(&context.watch) == Some(time) {
            self.cut_trial(time, Outcome::Unfinished, context);
            self.end_block(time, BlockEnding::TimeLimit, context);
            return Flow::GoOn;
        }
        match context.screen() {
            _ if is_interrupted(context) => {
                self.interruption.expire(time, context);
                Flow::Wait
            }
            Screen::Fixation { next, .. } => {
                context.show(Screen::Onset(next.clone()));
                Flow::Wait
            }
            Screen::Page(_) => {
                let flow = self.reader.expire(time, context);
                self.offer_trial_after(flow, time, context)
            }
            _ => Flow::GoOn,
        }
    }

    /// If the block has no trial left to run, it is ended normally, so that the session can count
    /// as complete.
    fn leave(&mut self, time: Micros, are_later_steps_optional: bool, context: &mut Context) {
        self.cut_trial(time, Outcome::Interrupted, context);
        if let Some(ending) = self.progress.due_ending() {
            self.end_block(time, ending, context);
        } else if are_later_steps_optional && self.progress.is_between_optional_repetitions() {
            self.end_block(time, BlockEnding::Finished, context);
        }
    }

    fn break_off(&mut self, time: Micros, outcome: Outcome, context: &mut Context) {
        self.cut_trial(time, outcome, context);
    }

    fn shows_trial(&self, context: &Context) -> bool {
        !matches!(context.screen(), Screen::Result { .. } | Screen::Again)
    }

    fn repeats_earlier_steps_on_resume(&self) -> bool {
        !self.is_done() && self.progress.due_ending().is_none()
    }
}

impl TrialsStep {
    /// Decides what comes next, and notes which rules the participant will then have been told.
    fn take_next(&self, is_out_of_time: bool, context: &mut Context) -> Next {
        let block = self.block.name.clone();
        let out_of_time = is_out_of_time.then_some(BlockEnding::TimeLimit);
        if let Some(ending) = self.progress.due_ending().or(out_of_time) {
            return Next::Log(Event::BlockEnd { block, ending });
        }
        if !self.progress.is_running() {
            context
                .vocabularies_explained
                .extend(self.vocabularies_in_instructions());
            return Next::Log(Event::BlockStart { block });
        }
        let Some(trial) = self.progress.trial() else {
            return Next::AskAgain;
        };
        context.style = trial.settings.style();
        let is_new = context
            .vocabularies_explained
            .insert(trial.settings.vocabulary());
        Next::Trial(match &trial.instructions {
            Some(pages) if self.progress.is_first_showing() || context.has_trial_to_resume => {
                context.filled(pages, std::slice::from_ref(trial))
            }
            None if is_new => context.filled(&Pages::rules(), &[]),
            _ => vec![],
        })
    }

    /// The vocabularies whose rules the block's instructions have explained. A block's own
    /// instructions cover all its trials. The default rules cover only the first trial that the
    /// block lists, so any other vocabulary shows its rules when it first comes up.
    fn vocabularies_in_instructions(&self) -> Vec<Vocabulary> {
        let mut trials = &self.block.trials[..];
        if self.block.instructions.is_none() {
            trials = trials.get(..1).unwrap_or_default();
        }
        trials
            .iter()
            .map(|trial| trial.settings.vocabulary())
            .collect()
    }

    /// Once the current trial's instructions have been read, shows the trial or lets the
    /// participant choose the number of disks.
    fn offer_trial_after(&self, flow: Flow, time: Micros, context: &mut Context) -> Flow {
        match self.progress.task().filter(|_| flow == Flow::GoOn) {
            Some(_) if context.has_trial_to_resume => context.show(Screen::Return),
            Some(Task::Fixed(problem)) => self.present(problem, time, context),
            Some(Task::Choose(least, most)) => context.show(Screen::Choose(least, most)),
            None => {}
        }
        Flow::Wait
    }

    fn present(&self, problem: Problem, time: Micros, context: &mut Context) {
        let Some(shown) = self.progress.presentation(problem, context) else {
            return;
        };
        let fixation = shown.settings.fixation.length();
        let next = Box::new(shown);
        if fixation == Micros::ZERO {
            return context.show(Screen::Onset(next));
        }
        context.log(time, Event::Fixation);
        let until = context.watch.read(context.time()) + fixation;
        context.show(Screen::Fixation { until, next });
    }

    fn run_out(&mut self, timer: Timer, time: Micros, context: &mut Context) {
        match timer {
            Timer::ProbeWindow => context.log(time, Event::ProbeMiss),
            Timer::Preview => context.log(time, Event::GoalHidden),
            Timer::TimeLimit => effects::end_trial(time, Outcome::TimeLimit, context),
            Timer::Warning => self.interruption.begin(time, context),
            Timer::NextProbe => effects::call_for_probe(time, context),
        }
    }

    /// Removes whatever the current trial is showing, including its instructions, and ends the
    /// trial if it is running.
    fn cut_trial(&mut self, time: Micros, outcome: Outcome, context: &mut Context) {
        self.reader.leave(time, context);
        self.interruption.take_away(PageExit::Ended, time, context);
        effects::end_trial(time, outcome, context);
    }

    fn end_block(&self, time: Micros, ending: BlockEnding, context: &mut Context) {
        let block = self.block.name.clone();
        context.log(time, Event::BlockEnd { block, ending });
    }
}

fn screen_of(mode: Mode) -> Screen {
    match mode {
        Mode::Count => Screen::Count,
        Mode::Play | Mode::Demo | Mode::Follow => Screen::Board,
    }
}

/// Continues the interrupted trial, with its board, its counters and its clock as they were.
fn resume_trial(time: Micros, context: &mut Context) {
    context.log(time, Event::TrialResume);
    if let Some(trial) = context.running_trial() {
        context.show_in_place(screen_of(trial.shown.settings.mode));
    }
}

fn is_interrupted(context: &Context) -> bool {
    context.running_trial().is_some_and(Trial::is_interrupted)
}
