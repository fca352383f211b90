//! A comprehension check. After any wrong answer, the instructions and the whole quiz come again.

use std::sync::Arc;

use super::{Due, Flow, Step, pages, question};
use crate::base::time::Micros;
use crate::engine::language::Phrase;
use crate::engine::plan::{Block, Page, Pages};
use crate::engine::session::context::Context;
use crate::engine::session::event::{Answer, Event, PageKind, Record};
use crate::engine::session::reader::Reader;
use crate::engine::session::{Input, Stamp};

struct QuizStep {
    block: Arc<Block>,
    /// Which try at the quiz this is, from 1.
    try_number: u32,
    /// Whether each answer of this try was right.
    marks: Vec<bool>,
    owes_instructions: bool,
    reader: Reader,
    has_ended: bool,
}

/// What a quiz does next.
enum Next {
    Reread(Vec<Page>),
    /// Asks the question with this index.
    Ask(usize),
    End(Event),
}

pub fn step(block: &Arc<Block>) -> Box<dyn Step> {
    Box::new(QuizStep {
        block: block.clone(),
        try_number: 1,
        marks: vec![],
        owes_instructions: false,
        reader: Reader::new(PageKind::Retry),
        has_ended: false,
    })
}

impl QuizStep {
    fn take_next(&mut self, context: &Context) -> Next {
        if std::mem::take(&mut self.owes_instructions) {
            return Next::Reread(self.pages_to_reread(context));
        }
        if self.marks.len() < self.block.quiz.len() {
            return Next::Ask(self.marks.len());
        }
        Next::End(Event::QuizEnd {
            block: self.block.name.clone(),
            passed: !self.marks.contains(&false),
            tries: self.try_number,
        })
    }

    fn occasion(&self) -> Answer {
        Answer {
            quiz_try: Some(self.try_number),
            ..Answer::default()
        }
    }

    fn mark(&mut self, answer: &Answer) {
        let Some(question) = self.block.quiz.get(self.marks.len()) else {
            return;
        };
        let is_right = question.is_correct(answer.given()) == Some(true);
        self.marks.push(is_right);
        let has_failed = self.marks.len() == self.block.quiz.len() && self.marks.contains(&false);
        self.owes_instructions = has_failed && self.try_number < self.block.quiz_tries;
        if self.owes_instructions {
            self.try_number += 1;
            self.marks.clear();
        }
    }

    fn pages_to_reread(&self, context: &Context) -> Vec<Page> {
        let notice = Page::of(context.words().get(Phrase::QuizWrong));
        let mut pages = context.filled(&Pages(vec![notice]), &[]);
        pages.extend(pages::instructions_or_rules(&self.block, context));
        pages
    }
}

impl Step for QuizStep {
    fn apply(&mut self, record: &Record, _: &Context) {
        match &record.event {
            Event::Answer(answer) if answer.quiz_try.is_some() => self.mark(answer),
            Event::QuizEnd { .. } => self.has_ended = true,
            // A resume shows the instructions anyway.
            Event::Resume { .. } => self.owes_instructions = false,
            _ => {}
        }
    }

    fn is_done(&self) -> bool {
        self.has_ended
    }

    fn begin(&mut self, time: Micros, context: &mut Context) -> Flow {
        match self.take_next(context) {
            Next::Reread(pages) => self.reader.open(pages, time, context),
            Next::Ask(next) => question::ask(&self.block.quiz[next], time, context),
            Next::End(end) => {
                context.log(time, end);
                Flow::GoOn
            }
        }
    }

    fn take_due(&mut self, context: &mut Context) -> Vec<Due> {
        vec![match self.take_next(context) {
            Next::Reread(pages) => Due::Pages(self.reader.kind(), pages),
            Next::Ask(next) => Due::question(&self.block.quiz[next], self.occasion()),
            Next::End(end) => Due::Event(end),
        }]
    }

    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow {
        if self.reader.is_open() {
            return self.reader.respond(stamp.time, &input, context);
        }
        question::take_answer(self.occasion(), stamp.time, input, context)
    }

    fn deadline(&self, context: &Context) -> Option<Micros> {
        self.reader.deadline(context)
    }

    fn expire(&mut self, time: Micros, context: &mut Context) -> Flow {
        self.reader.expire(time, context)
    }

    fn leave(&mut self, time: Micros, _: bool, context: &mut Context) {
        self.reader.leave(time, context);
    }

    /// A resume must not repeat questions that were answered, or give extra tries.
    fn happens_only_once(&self) -> bool {
        true
    }
}
