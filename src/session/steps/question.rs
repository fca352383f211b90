//! A question: one of the fields at the start, or one after a block.

use super::{Flow, Step};
use crate::protocol::Question;
use crate::session::context::Context;
use crate::session::event::{Event, Record};
use crate::session::{Input, Screen, Stamp};
use crate::time::Micros;

struct QuestionStep {
    question: Question,
    is_answered: bool,
}

pub fn step(question: &Question) -> Box<dyn Step> {
    Box::new(QuestionStep {
        question: question.clone(),
        is_answered: false,
    })
}

impl Step for QuestionStep {
    fn apply(&mut self, record: &Record, _: &Context) {
        if let Event::Answer { name, .. } = &record.event
            && *name == self.question.name
        {
            self.is_answered = true;
        }
    }

    fn is_done(&self) -> bool {
        self.is_answered
    }

    fn begin(&mut self, _: Micros, context: &mut Context) -> Flow {
        context.show(Screen::Question(self.question.clone()));
        Flow::Wait
    }

    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow {
        let Input::Answer(value) = input else {
            return Flow::Wait;
        };
        let name = self.question.name.clone();
        context.log(stamp.time, Event::Answer { name, value });
        Flow::GoOn
    }
}
