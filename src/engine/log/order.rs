//! Checks that a log's events come in an order in which a session could have written them.

use crate::base::time::Micros;
use crate::engine::session::event::{
    Event, ImpossibleEvent, Intervention, Outcome, Record, Status, Stretch,
};

/// Follows a log record by record, and refuses the first record that cannot come next.
///
/// It checks times, trial numbers, and which events belong inside or outside a trial. The moves and
/// manipulations within a trial are checked by `Trial::apply`.
#[derive(Clone, Debug, Default)]
pub struct OrderCheck {
    latest_time: Micros,
    /// The time of the pointer's latest sample, or of the latest trial's start if that is later.
    latest_sample: Micros,
    /// How the session ended. `None` before its end, and again after a resume.
    ending: Option<Status>,
    latest_trial: Option<TrialState>,
}

/// As much of a trial as decides which events may follow.
#[derive(Clone, Copy, Debug)]
struct TrialState {
    number: u32,
    /// `None` while the trial is running.
    outcome: Option<Outcome>,
    /// How many of the questions that follow the trial have not been answered.
    questions_left: usize,
}

impl OrderCheck {
    /// Takes in the log's next record, unless that record is out of order.
    pub fn accept(&mut self, record: &Record) -> Result<(), ImpossibleEvent> {
        let is_in_order = record.time >= self.latest_time
            && self.can_come_next(record)
            && record.trial == self.trial_number_for(&record.event);
        if !is_in_order {
            return Err(ImpossibleEvent::OutOfOrder(record.event.name()));
        }
        self.advance(record);
        Ok(())
    }

    fn running_trial(&self) -> Option<TrialState> {
        self.latest_trial.filter(|trial| trial.outcome.is_none())
    }

    fn can_come_next(&self, record: &Record) -> bool {
        let is_in_trial = self.running_trial().is_some();
        if let Some(status) = self.ending {
            let is_resume = matches!(record.event, Event::Resume { .. });
            return is_resume && status != Status::Completed && !is_in_trial;
        }
        match &record.event {
            Event::SessionStart(_) => record.seq == 1,
            Event::TrialStart(shown) => {
                let last_number = self.latest_trial.map_or(0, |trial| trial.number);
                !is_in_trial && shown.number > last_number
            }
            Event::TrialResume => !is_in_trial && self.latest_trial.is_some(),
            Event::Resume { .. } | Event::SessionEnd { .. } => !is_in_trial,
            Event::Intervention { action, .. } => {
                !is_in_trial || *action == Intervention::EndSession
            }
            Event::Pointer(Stretch { samples, .. }) => {
                is_in_trial
                    && self.latest_sample <= samples.first_time()
                    && samples.last().time <= record.time
            }
            event if event.needs_trial() => is_in_trial,
            Event::Answer(answer) => answer.after_trial.is_none_or(|number| {
                let latest = self.latest_trial;
                latest.is_some_and(|trial| trial.number == number && trial.awaits_answers())
            }),
            _ => true,
        }
    }

    /// The trial number that a record of this event must carry.
    fn trial_number_for(&self, event: &Event) -> Option<u32> {
        match event {
            Event::TrialStart(shown) => Some(shown.number),
            Event::TrialResume => self.latest_trial.map(|trial| trial.number),
            _ => self.running_trial().map(|trial| trial.number),
        }
    }

    fn advance(&mut self, record: &Record) {
        self.latest_time = record.time;
        match (&record.event, &mut self.latest_trial) {
            (Event::SessionEnd { status }, _) => self.ending = Some(*status),
            (Event::Resume { .. }, _) => self.ending = None,
            (Event::Pointer(stretch), _) => self.latest_sample = stretch.samples.last().time,
            (Event::TrialStart(shown), latest) => {
                self.latest_sample = record.time;
                *latest = Some(TrialState {
                    number: shown.number,
                    outcome: None,
                    questions_left: shown.settings.trial_questions.len(),
                });
            }
            (Event::TrialResume, Some(trial)) => trial.outcome = None,
            (Event::TrialEnd { outcome }, Some(trial)) => trial.outcome = Some(*outcome),
            (Event::Answer(answer), Some(trial)) if answer.after_trial.is_some() => {
                trial.questions_left = trial.questions_left.saturating_sub(1);
            }
            _ => {}
        }
    }
}

impl TrialState {
    fn awaits_answers(self) -> bool {
        self.outcome.is_some_and(Outcome::ran_its_course) && self.questions_left > 0
    }
}
