//! The page before a block's trials. It logs nothing: the block's start shows that it was read.

use std::rc::Rc;

use super::{Flow, Step};
use crate::protocol::Block;
use crate::session::context::Context;
use crate::session::event::{Event, Record};
use crate::session::{Input, Stamp};
use crate::time::Micros;

struct InstructionsStep {
    block: Rc<Block>,
    is_read: bool,
}

pub fn step(block: &Rc<Block>) -> Box<dyn Step> {
    Box::new(InstructionsStep {
        block: block.clone(),
        is_read: false,
    })
}

impl Step for InstructionsStep {
    fn apply(&mut self, record: &Record, _: &Context) {
        if let Event::BlockStart { .. } = record.event {
            self.is_read = true;
        }
    }

    fn is_done(&self) -> bool {
        self.is_read
    }

    fn begin(&mut self, _: Micros, context: &mut Context) -> Flow {
        let text = match &self.block.instructions {
            Some(text) => text,
            None if context.has_started_a_block => "",
            // Nobody should play without having been told the rules.
            None => "{rules}",
        };
        if text.trim().is_empty() {
            self.is_read = true;
            return Flow::GoOn;
        }
        context.show_instructions(text, &self.block.trials);
        Flow::Wait
    }

    fn respond(&mut self, _: Stamp, input: Input, _: &mut Context) -> Flow {
        if input != Input::Continue {
            return Flow::Wait;
        }
        self.is_read = true;
        Flow::GoOn
    }
}
