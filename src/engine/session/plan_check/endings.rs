//! Checks the events that end something: a trial, a block or the session, and the experimenter's
//! interventions. They can come on almost any screen, so each needs a reason of its own.

use super::fault::Departure;
use super::{Course, PlanCheck, board};
use crate::base::time::Micros;
use crate::engine::session::event::{BlockEnding, Event, Intervention, Outcome, Record, Status};
use crate::engine::session::steps::Due;

impl PlanCheck {
    pub(super) fn check_trial_end(
        &mut self,
        time: Micros,
        outcome: Outcome,
    ) -> Result<(), Departure> {
        self.forget_due();
        let planned = self.sequence.block_progress().and_then(|own| own.trial());
        // An imported trial ends as its table says, with no experimenter and no limit to explain
        // it.
        if planned.is_some_and(|planned| planned.imported.is_some()) {
            return Ok(());
        }
        if let Some(trial) = self.context.running_trial() {
            board::check_ending(trial, time, outcome)?;
        }
        match outcome {
            Outcome::Interrupted => self.course = Course::Leaving,
            Outcome::Skipped | Outcome::Stopped | Outcome::Unfinished => {
                self.unexplained = Some(outcome);
            }
            Outcome::GaveUp => self.check_can_go_on(&Event::TrialEnd { outcome })?,
            Outcome::Solved | Outcome::Answered | Outcome::TimeLimit | Outcome::MoveLimit => {}
        }
        Ok(())
    }

    fn block_deadline(&self) -> Option<Micros> {
        self.sequence
            .block_progress()?
            .deadline(&self.context.watch)
    }

    pub(super) fn check_block_has_time(&self, time: Micros) -> Result<(), Departure> {
        match self.block_deadline() {
            Some(deadline) if deadline < time => Err(Departure::Overdue {
                what: "the block's time limit should have ended the block",
                by: time - deadline,
            }),
            _ => Ok(()),
        }
    }

    pub(super) fn check_block_end(
        &mut self,
        record: &Record,
        name: &str,
        ending: BlockEnding,
    ) -> Result<(), Departure> {
        let is_current = self.sequence.block().is_some_and(|own| own.name == name)
            && self.context.running_trial().is_none()
            && self.course != Course::Debrief;
        self.sequence.stop_cutting_in();
        let progress = self.sequence.block_progress();
        let Some(progress) = progress.filter(|own| is_current && !own.has_ended()) else {
            return Err(self.unexpected(&record.event));
        };
        let is_out_of_time = self.block_deadline().is_some_and(|due| due <= record.time);
        let may_be_left = progress.is_between_optional_repetitions()
            && self.sequence.are_later_steps_optional(&self.plan);
        match ending {
            _ if progress.due_ending() == Some(ending) => {}
            BlockEnding::TimeLimit if is_out_of_time => {}
            BlockEnding::Finished if may_be_left => self.course = Course::Leaving,
            _ => return Err(self.unexpected(&record.event)),
        }
        self.go_on_after_cut();
        Ok(())
    }

    /// The screen that was taken away has been accounted for, and the next step begins.
    fn go_on_after_cut(&mut self) {
        self.forget_due();
        if self.course == Course::PageTakenAway {
            self.course = Course::Running;
        }
    }

    /// Checks that the experimenter could have made a logged intervention. `broken_off` is the
    /// outcome of the trial that this intervention has just ended, if any.
    pub(super) fn check_intervention(
        &mut self,
        action: Intervention,
        block: Option<&str>,
        broken_off: Option<Outcome>,
    ) -> Result<(), Departure> {
        if !self.context.watch.is_stopped() {
            return Err(Departure::InterventionWithoutPause(action));
        }
        if action == Intervention::EndSession {
            if self.course != Course::Debrief {
                self.course = Course::Leaving;
            }
            return Ok(());
        }
        let is_in_block = matches!(self.course, Course::Running | Course::PageTakenAway)
            && self.sequence.current().is_some()
            && self
                .sequence
                .block()
                .is_some_and(|own| Some(&*own.name) == block);
        let applies = match action {
            _ if broken_off.is_some() => true,
            Intervention::SkipTrial => {
                self.find_due();
                let is_trial = |due: &Due| matches!(due, Due::Trial);
                self.due.iter().any(is_trial)
            }
            Intervention::SkipBlock | Intervention::EndSession => true,
            Intervention::StopTrial | Intervention::RepeatTrial => false,
        };
        if !is_in_block || !applies {
            return Err(Departure::InterventionOutOfPlace(action));
        }
        self.go_on_after_cut();
        Ok(())
    }

    pub(super) fn check_session_end(&mut self, status: Status) -> Result<(), Departure> {
        if status == Status::Interrupted || self.sequence.are_remaining_steps_optional(&self.plan) {
            return Ok(());
        }
        if self.course == Course::Debrief {
            self.course = Course::Leaving;
            self.forget_due();
        }
        Err(Departure::CompletedEarly(self.describe_due()))
    }
}

/// Whether an event is the reason why the trial just before it ended with this outcome.
pub fn explains(event: &Event, outcome: Outcome) -> bool {
    match event {
        Event::BlockEnd { ending, .. } => {
            outcome == Outcome::Unfinished && *ending == BlockEnding::TimeLimit
        }
        Event::Intervention { action, .. } => match action {
            Intervention::StopTrial => outcome == Outcome::Stopped,
            Intervention::SkipTrial | Intervention::RepeatTrial | Intervention::SkipBlock => {
                outcome == Outcome::Skipped
            }
            Intervention::EndSession => false,
        },
        _ => false,
    }
}
