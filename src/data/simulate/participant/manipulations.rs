//! How a simulated participant responds to manipulations, such as probes and hidden goals. A trial
//! without manipulations draws nothing here, so its simulation does not depend on this file.

use super::SimulatedParticipant;
use crate::base::time::Micros;
use crate::engine::plan::Offer;
use crate::engine::session::event::Event;
use crate::engine::session::{Input, Screen, Trial};

const FEEDBACK_CHANCE: f64 = 0.3;
const LOOK_CHANCE: f64 = 0.25;
/// The probability of a reset at each move, once the goal is further away than it was at the start.
const RESET_CHANCE: f64 = 0.2;
const HIT_CHANCE: f64 = 0.85;
/// The probability that a hit is followed by a second press of the probe's key.
const FALSE_ALARM_CHANCE: f64 = 0.04;
const QUICKEST_RESPONSE_MS: f64 = 250.0;
const TIME_TO_RESUME_MS: f64 = 1200.0;
/// The probability that somebody of average skill loses count at a move of a counting trial.
const MISCOUNT_CHANCE: f64 = 0.1;

impl SimulatedParticipant<'_> {
    /// Decides whether to ask for the goal, for feedback or for a reset before the next move.
    pub(super) fn request(&mut self, trial: &Trial) -> Option<Input> {
        let problem = trial.shown.problem;
        let has_never_looked = trial.goal.looks == 0;
        let may_ask_feedback = trial.shown.settings.offers(Offer::Feedback);
        let is_further_than_at_start = problem.distance_from(trial.state) > problem.minimum();
        if trial.goal.hides_board()
            || (trial.goal.can_be_asked_for() && (has_never_looked || self.chance(LOOK_CHANCE)))
        {
            Some(Input::ToggleGoal)
        } else if may_ask_feedback && trial.awaits_feedback() && self.chance(FEEDBACK_CHANCE) {
            Some(Input::Feedback)
        } else if trial.can_be_reset() && is_further_than_at_start && self.chance(RESET_CHANCE) {
            self.history.last_move = None;
            Some(Input::Reset)
        } else {
            None
        }
    }

    /// Answers a counting trial. The longer the problem is, the longer this takes and the more
    /// often the answer is wrong.
    pub(super) fn count_moves(&mut self, trial: &Trial) {
        let minimum = trial.shown.problem.minimum();
        let errors_expected = MISCOUNT_CHANCE * (-self.skill / 2.0).exp() * f64::from(minimum - 1);
        let mut answer = minimum;
        if !self.chance((-errors_expected).exp()) {
            answer = *self.random.pick(&[minimum - 1, minimum + 1, minimum + 2]);
        }
        self.send_after(2000.0 + 1200.0 * f64::from(minimum), Input::Count(answer));
    }

    /// The extra time that the next move takes if it is the first after an interruption.
    pub(super) fn time_to_resume(&self) -> Micros {
        let earlier = self.session.records().iter().rev();
        let mut since_last_attempt =
            earlier.take_while(|record| !matches!(record.event, Event::Attempt(_)));
        if since_last_attempt.any(|record| record.event == Event::InterruptionEnd) {
            Micros::from_ms(TIME_TO_RESUME_MS)
        } else {
            Micros::ZERO
        }
    }

    pub(super) fn attend_to_probe(&mut self, time: Micros) {
        let is_responding = self.probe_response.take_if(|due| *due <= time).is_some();
        if *self.session.screen() != Screen::Board {
            return;
        }
        if let Some(key) = self.session.probe_key(time).filter(|_| is_responding) {
            self.session.handle(time, Input::Key(key));
            self.respond_to_probe(time, FALSE_ALARM_CHANCE);
        }
        if self.session.awaited().is_some() {
            self.session.handle(time, Input::Shown);
            self.respond_to_probe(time, HIT_CHANCE);
        }
    }

    fn respond_to_probe(&mut self, time: Micros, chance: f64) {
        let latency_ms =
            QUICKEST_RESPONSE_MS + 400.0 * self.pace.slowness() * self.random.fraction();
        self.probe_response = self
            .chance(chance)
            .then(|| time + Micros::from_ms(latency_ms));
    }
}
