//! What the experimenter can do to a paused session.

use super::Session;
use super::event::{Event, Intervention, Outcome};
use crate::base::time::Micros;

impl Session {
    /// Whether the experimenter can make this intervention now.
    pub fn offers(&self, action: Intervention) -> bool {
        if !self.is_paused() || self.is_over() {
            return false;
        }
        let step = self.sequence.block().and(self.sequence.current());
        let shows_trial =
            !self.owes_screen && step.is_some_and(|step| step.shows_trial(&self.context));
        let running = self.context.running_trial().filter(|_| shows_trial);
        match action {
            Intervention::StopTrial => {
                running.is_some_and(|trial| trial.shown.settings.mode.is_a_test())
            }
            Intervention::SkipTrial => shows_trial,
            Intervention::RepeatTrial => running.is_some(),
            Intervention::SkipBlock => step.is_some(),
            Intervention::EndSession => true,
        }
    }

    pub(super) fn intervene(&mut self, time: Micros, action: Intervention) {
        if !self.offers(action) {
            return;
        }
        let block = self.sequence.block().map(|block| block.name.clone());
        let event = Event::Intervention { action, block };
        if action == Intervention::EndSession {
            self.log(time, event);
            return self.leave(time);
        }
        let outcome = match action {
            Intervention::StopTrial => Outcome::Stopped,
            _ => Outcome::Skipped,
        };
        self.with_step(|step, context| step.break_off(time, outcome, context));
        // Only this event moves the session past a skipped trial. If the log breaks off before it,
        // the trial is shown again.
        self.log(time, event);
        self.owes_screen = true;
    }
}
