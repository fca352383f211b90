//! What the experimenter can do to a paused session.

use super::event::{Event, Intervention};
use super::{Screen, Session};
use crate::time::Micros;

impl Session {
    /// Whether this can be done now.
    pub fn offers(&self, action: Intervention) -> bool {
        let (Some(step), Some(_)) = (self.sequence.current(), self.sequence.block()) else {
            return false;
        };
        if !self.is_paused() || self.is_over() {
            return false;
        }
        match action {
            Intervention::SkipTrial => !self.owes_screen && step.shows_trial(&self.context),
            Intervention::RepeatTrial => !self.owes_screen && *self.screen() == Screen::Board,
            Intervention::SkipBlock => true,
        }
    }

    pub(super) fn intervene(&mut self, time: Micros, action: Intervention) {
        let Some(block) = self.sequence.block().filter(|_| self.offers(action)) else {
            return;
        };
        let block = block.name.clone();
        self.with_step(|step, context| step.break_off(time, context));
        // Only this moves the session on. If the log is cut before it, the trial comes again.
        self.log(time, Event::Intervention { action, block });
        self.owes_screen = true;
    }
}
