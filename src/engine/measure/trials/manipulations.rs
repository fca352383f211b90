//! A trial's measures of its manipulations. Each measure is `None` if its manipulation is not used.

use super::TrialScore;
use crate::base::number::to_six_decimals;
use crate::base::time::Micros;
use crate::engine::measure::ColumnType;
use crate::engine::measure::answers::wide;
use crate::engine::measure::late::if_reliable;
use crate::engine::measure::moves::MoveScore;
use crate::engine::measure::requests::Requests;
use crate::engine::plan::{Mode, MoveFeedback, Offer, Question};
use crate::engine::session::event::Event;

/// An event that belongs to a manipulation, with its place among the trial's attempts.
#[derive(Clone, Debug)]
pub struct ManipulationEvent {
    pub event: Event,
    /// The time of the event, counted from the trial's onset.
    pub time: Micros,
    pub attempts_before: usize,
}

impl TrialScore {
    pub fn points(&self) -> Option<i64> {
        let has_points = self.shown().settings.points.is_some();
        has_points.then_some(self.trial.points)
    }

    pub fn requests(&self) -> Requests {
        Requests::so_far(&self.trial, self.trial.onset + self.end.elapsed)
    }

    pub(super) fn has_move_feedback(&self) -> bool {
        let settings = &self.shown().settings;
        settings.mode == Mode::Play && settings.move_feedback != MoveFeedback::None
    }

    pub(super) fn moves_with_feedback(&self) -> Option<usize> {
        let told = self
            .legal()
            .filter(|scored| scored.feedback_shown == Some(true));
        self.has_move_feedback().then(|| told.count())
    }

    pub fn feedback_requests(&self) -> Option<u32> {
        let is_offered = self.shown().settings.offers(Offer::Feedback);
        is_offered.then_some(self.trial.feedback_requests)
    }

    pub fn subgoal_reached(&self) -> Option<bool> {
        self.trial.subgoal.map(|_| self.trial.has_reached_subgoal)
    }

    /// When the first interruption began, counted from the trial's onset. `None` if the trial had no
    /// interruption, or ended before it.
    pub fn interruption_onset(&self) -> Option<Micros> {
        let mut manipulation_events = self.manipulation_events.iter();
        let start = manipulation_events.find(|logged| logged.event == Event::InterruptionStart)?;
        Some(start.time)
    }

    pub fn time_interrupted(&self) -> Option<Micros> {
        self.interruption_onset().map(|_| self.end.interrupted)
    }

    /// The mean resumption lag of the trial's interruptions.
    pub fn resumption(&self) -> Option<Micros> {
        Micros::mean(self.attempts.iter().filter_map(MoveScore::resumption))
    }

    /// Puts the answer to one of an interruption's questions in the trial's columns. If the question
    /// comes again and again, a column of numbers has their mean, and any other column stays empty.
    pub(in crate::engine::measure) fn add_interruption_answer(
        &mut self,
        question: &Question,
        given: &[String],
    ) {
        let values = wide::values(question, given);
        if self.shown().settings.interrupts_every().is_none() {
            return self.study_values.extend(values);
        }
        let mut columns = wide::columns(question);
        columns.retain(|column| column.kind == ColumnType::Number);
        for (name, text) in values {
            if let Ok(number) = text.parse()
                && columns.iter().any(|column| column.name == name)
            {
                let numbers = self.repeated_answers.entry(name.clone()).or_default();
                numbers.push(number);
                let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
                self.study_values
                    .insert(name, to_six_decimals(mean).to_string());
            }
        }
    }

    /// The times from each legal move until the participant next reached for a piece. They are the
    /// baseline for the time to resume after an interruption.
    pub fn free_think_times(&self) -> impl Iterator<Item = Micros> {
        self.attempts.iter().filter_map(MoveScore::free_think_time)
    }

    pub fn count_correct(&self) -> Option<bool> {
        let is_count = self.shown().settings.mode == Mode::Count;
        self.trial.passed().filter(|_| is_count)
    }

    /// The time from the onset of a counting trial to the participant's answer.
    pub(super) fn time_to_count(&self) -> Option<Micros> {
        self.trial.count.and(self.duration())
    }

    /// The time to the answer of a counting trial, as it enters the scores. `None` if the trial was
    /// repeated or resumed, or if a stall made the time unreliable.
    pub fn count_time(&self) -> Option<Micros> {
        if self.is_second_showing() || self.resumes > 0 {
            return None;
        }
        if_reliable(self.time_to_count()?, self.lateness)
    }
}
