//! The wait for a scanner's pulse, so that the block starts on it.

use super::{Due, Flow, Step};
use crate::base::time::Micros;
use crate::engine::session::context::Context;
use crate::engine::session::event::{Event, Record};
use crate::engine::session::{Input, Screen, Stamp};

struct ScannerStep {
    has_had_pulse: bool,
}

pub fn step() -> Box<dyn Step> {
    Box::new(ScannerStep {
        has_had_pulse: false,
    })
}

impl Step for ScannerStep {
    /// Pulses are logged on every screen, so only `block_start` shows that this wait has ended.
    fn apply(&mut self, record: &Record, _: &Context) {
        if let Event::BlockStart { .. } = record.event {
            self.has_had_pulse = true;
        }
    }

    fn is_done(&self) -> bool {
        self.has_had_pulse
    }

    fn begin(&mut self, _: Micros, context: &mut Context) -> Flow {
        context.show(Screen::Scanner);
        Flow::Wait
    }

    fn take_due(&mut self, _: &mut Context) -> Vec<Due> {
        self.has_had_pulse = true;
        vec![Due::Pulse]
    }

    fn respond(&mut self, _: Stamp, input: Input, _: &mut Context) -> Flow {
        if input != Input::Pulse {
            return Flow::Wait;
        }
        self.has_had_pulse = true;
        Flow::GoOn
    }
}
