//! A question: one of the fields at the start, or one after a block.

use super::{Due, Flow, Step};
use crate::base::time::Micros;
use crate::engine::plan::Question;
use crate::engine::session::context::Context;
use crate::engine::session::event::{Answer, Event, Record};
use crate::engine::session::{Input, Screen, Stamp};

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
        if let Event::Answer(answer) = &record.event
            && answer.name == self.question.name
            && answer.trial().is_none()
        {
            self.is_answered = true;
        }
    }

    fn is_done(&self) -> bool {
        self.is_answered
    }

    fn begin(&mut self, time: Micros, context: &mut Context) -> Flow {
        ask(&self.question, time, context)
    }

    fn take_due(&mut self, _: &mut Context) -> Vec<Due> {
        vec![Due::question(&self.question, Answer::default())]
    }

    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow {
        take_answer(Answer::default(), stamp.time, input, context)
    }
}

pub fn ask(question: &Question, time: Micros, context: &mut Context) -> Flow {
    context.present(time, Screen::Question(question.clone()));
    Flow::Wait
}

/// Logs an answer to the question that is showing. `occasion` has the fields that say when it was
/// asked, such as the trial or the try at a quiz.
pub fn take_answer(occasion: Answer, time: Micros, input: Input, context: &mut Context) -> Flow {
    let (Screen::Question(question), Input::Answer(mut given)) = (context.screen(), input) else {
        return Flow::Wait;
    };
    let mut answer = Answer {
        name: question.name.clone(),
        block: context.block.clone(),
        // The experimenter has answered before the session's clock started.
        latency_ms: (question.asked_of.is_participant()).then(|| context.time_presented(time)),
        ..occasion
    };
    let part_count = question.parts().len();
    given.resize(part_count, String::new());
    if part_count == 1 {
        answer.value = given.concat();
    } else {
        answer.parts = given;
    }
    context.log(time, Event::Answer(Box::new(answer)));
    Flow::GoOn
}
