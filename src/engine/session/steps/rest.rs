//! A rest of a fixed length. After a resume, an unfinished rest is taken again in full.

use super::{Due, Flow, Step};
use crate::base::time::Micros;
use crate::engine::session::context::Context;
use crate::engine::session::event::{Event, Record};
use crate::engine::session::{Input, Screen, Stamp};

struct RestStep {
    length: Micros,
    is_over: bool,
}

pub fn step(length: Micros) -> Box<dyn Step> {
    Box::new(RestStep {
        length,
        is_over: false,
    })
}

impl Step for RestStep {
    fn apply(&mut self, record: &Record, _: &Context) {
        if record.event == Event::RestEnd {
            self.is_over = true;
        }
    }

    fn is_done(&self) -> bool {
        self.is_over
    }

    fn begin(&mut self, time: Micros, context: &mut Context) -> Flow {
        context.log(time, Event::RestStart);
        let until = context.watch.read(time) + self.length;
        context.show(Screen::Rest { until });
        Flow::Wait
    }

    fn take_due(&mut self, _: &mut Context) -> Vec<Due> {
        vec![
            Due::Event(Event::RestStart),
            Due::After(self.length, Event::RestEnd),
        ]
    }

    fn respond(&mut self, _: Stamp, _: Input, _: &mut Context) -> Flow {
        Flow::Wait
    }

    fn deadline(&self, context: &Context) -> Option<Micros> {
        let Screen::Rest { until } = *context.screen() else {
            return None;
        };
        context.watch.when(until)
    }

    fn expire(&mut self, time: Micros, context: &mut Context) -> Flow {
        context.log(time, Event::RestEnd);
        Flow::GoOn
    }

    /// Somebody who leaves during the last rest has still done the whole study.
    fn is_optional(&self) -> bool {
        true
    }
}
