//! What follows a trial's result: its questions, and then its blank screen.

use std::collections::VecDeque;

use super::{Due, Flow, Step, question};
use crate::base::time::Micros;
use crate::engine::plan::{Question, Style};
use crate::engine::session::context::Context;
use crate::engine::session::event::{Answer, Event, Record};
use crate::engine::session::{Input, Screen, Stamp, Trial};

/// The questions and the blank screen that are still to follow the latest trial. When there are
/// none, the step is done until the next trial ends.
#[derive(Default)]
struct AfterTrialStep {
    questions: VecDeque<Question>,
    blank: Micros,
    style: Style,
}

pub fn step() -> Box<dyn Step> {
    Box::new(AfterTrialStep::default())
}

impl AfterTrialStep {
    fn owed_by(trial: &Trial) -> AfterTrialStep {
        if !trial.has_run_its_course() {
            return AfterTrialStep::default();
        }
        let settings = &trial.shown.settings;
        AfterTrialStep {
            questions: settings.trial_questions.clone().into(),
            blank: settings.blank.length(),
            style: settings.style(),
        }
    }
}

fn occasion(context: &Context) -> Answer {
    Answer {
        after_trial: Some(context.last_trial_number()),
        ..Answer::default()
    }
}

impl Step for AfterTrialStep {
    fn apply(&mut self, record: &Record, context: &Context) {
        match (&record.event, &context.trial) {
            (Event::TrialEnd { .. }, Some(trial)) => *self = AfterTrialStep::owed_by(trial),
            (Event::Answer(answer), _) if answer.after_trial.is_some() => {
                self.questions.pop_front();
            }
            (Event::BlankEnd, _) => self.blank = Micros::ZERO,
            _ => {}
        }
    }

    fn is_done(&self) -> bool {
        self.questions.is_empty() && self.blank == Micros::ZERO
    }

    fn begin(&mut self, time: Micros, context: &mut Context) -> Flow {
        context.style = self.style.clone();
        if let Some(next) = self.questions.front() {
            return question::ask(next, time, context);
        }
        context.log(time, Event::BlankStart);
        let until = context.watch.read(time) + self.blank;
        context.show(Screen::Blank { until });
        Flow::Wait
    }

    fn take_due(&mut self, context: &mut Context) -> Vec<Due> {
        match self.questions.front() {
            Some(next) => vec![Due::question(next, occasion(context))],
            None => vec![
                Due::Event(Event::BlankStart),
                Due::After(self.blank, Event::BlankEnd),
            ],
        }
    }

    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow {
        question::take_answer(occasion(context), stamp.time, input, context)
    }

    fn deadline(&self, context: &Context) -> Option<Micros> {
        let Screen::Blank { until } = *context.screen() else {
            return None;
        };
        context.watch.when(until)
    }

    fn expire(&mut self, time: Micros, context: &mut Context) -> Flow {
        context.log(time, Event::BlankEnd);
        Flow::GoOn
    }

    fn is_optional(&self) -> bool {
        self.questions.is_empty()
    }

    fn cuts_in(&self) -> bool {
        true
    }
}
