//! Pages to read: a block's instructions, or the debrief.

use std::sync::Arc;

use super::{Due, Flow, Step};
use crate::base::time::Micros;
use crate::engine::plan::{Block, Page, Pages};
use crate::engine::session::context::Context;
use crate::engine::session::event::{Event, PageKind, Record};
use crate::engine::session::reader::Reader;
use crate::engine::session::{Input, Stamp};

struct PagesStep {
    text: Text,
    reader: Reader,
    is_read: bool,
}

enum Text {
    InstructionsOf(Arc<Block>),
    Debrief(Pages),
}

pub fn instructions(block: &Arc<Block>) -> Box<dyn Step> {
    step(PageKind::Instructions, Text::InstructionsOf(block.clone()))
}

pub fn debrief(pages: &Pages) -> Box<dyn Step> {
    step(PageKind::Debrief, Text::Debrief(pages.clone()))
}

fn step(kind: PageKind, text: Text) -> Box<dyn Step> {
    Box::new(PagesStep {
        text,
        reader: Reader::new(kind),
        is_read: false,
    })
}

/// A block's own instructions, or else the rules.
pub fn instructions_or_rules(block: &Block, context: &Context) -> Vec<Page> {
    let rules = Pages::rules();
    context.filled(block.instructions.as_ref().unwrap_or(&rules), &block.trials)
}

impl PagesStep {
    fn pages(&self, context: &Context) -> Vec<Page> {
        match &self.text {
            Text::Debrief(pages) => context.filled(pages, &[]),
            Text::InstructionsOf(block) => {
                // Nobody should play without having been told the rules.
                let is_new = !context
                    .vocabularies_explained
                    .contains(&block.style.vocabulary());
                let needs_rules = !block.trials.is_empty() && is_new;
                if block.instructions.is_some() || needs_rules {
                    instructions_or_rules(block, context)
                } else {
                    vec![]
                }
            }
        }
    }

    fn note(&mut self, flow: Flow) -> Flow {
        self.is_read = flow == Flow::GoOn;
        flow
    }
}

impl Step for PagesStep {
    /// The participant can go back to a page, so only the block's start proves that all the pages
    /// were read.
    fn apply(&mut self, record: &Record, _: &Context) {
        if let Event::BlockStart { .. } = record.event {
            self.is_read = true;
        }
    }

    fn is_done(&self) -> bool {
        self.is_read
    }

    fn begin(&mut self, time: Micros, context: &mut Context) -> Flow {
        let flow = self.reader.open(self.pages(context), time, context);
        self.note(flow)
    }

    fn take_due(&mut self, context: &mut Context) -> Vec<Due> {
        self.is_read = true;
        vec![Due::Pages(self.reader.kind(), self.pages(context))]
    }

    fn respond(&mut self, stamp: Stamp, input: Input, context: &mut Context) -> Flow {
        let flow = self.reader.respond(stamp.time, &input, context);
        self.note(flow)
    }

    fn deadline(&self, context: &Context) -> Option<Micros> {
        self.reader.deadline(context)
    }

    fn expire(&mut self, time: Micros, context: &mut Context) -> Flow {
        let flow = self.reader.expire(time, context);
        self.note(flow)
    }

    fn leave(&mut self, time: Micros, _: bool, context: &mut Context) {
        self.reader.leave(time, context);
    }
}
