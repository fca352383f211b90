//! What a participant can ask for on the board: a hint, feedback on a move, and a reset.

use super::Trial;
use crate::engine::plan::{MoveFeedback, Offer};
use crate::engine::session::event::Event;

/// What is needed to give feedback on the latest legal move.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastMove {
    is_closer: bool,
    has_had_feedback: bool,
    /// Whether the feedback is showing. It stays until the participant reaches for a piece.
    shows_feedback: bool,
}

impl LastMove {
    pub fn new(is_closer: bool) -> LastMove {
        LastMove {
            is_closer,
            has_had_feedback: false,
            shows_feedback: false,
        }
    }
}

impl Trial {
    pub(super) fn take_hint(&mut self) {
        self.hints += 1;
        self.hinted = true;
        self.earn(self.worth(|points| points.hint));
    }

    /// The feedback on the last move. `None` if the trial gives no feedback, if there is no move to
    /// judge, or if its feedback is already showing.
    pub fn feedback_to_give(&self) -> Option<Event> {
        let last = self.last_move.filter(|last| !last.shows_feedback)?;
        let is_offered = self.shown.settings.move_feedback != MoveFeedback::None;
        is_offered.then_some(Event::Feedback {
            closer: last.is_closer,
        })
    }

    /// Whether the last move has had no feedback, and may yet get some.
    pub fn awaits_feedback(&self) -> bool {
        let has_had_none = self.last_move.is_some_and(|last| !last.has_had_feedback);
        has_had_none && self.outcome.is_none() && self.feedback_to_give().is_some()
    }

    /// The feedback that is showing, if any: true if it says that the last move brought the goal
    /// closer.
    pub fn feedback_showing(&self) -> Option<bool> {
        let last = self.last_move?;
        last.shows_feedback.then_some(last.is_closer)
    }

    pub(super) fn take_feedback(&mut self) {
        if let Some(last) = &mut self.last_move {
            last.has_had_feedback = true;
            last.shows_feedback = true;
        }
        if self.shown.settings.offers(Offer::Feedback) {
            self.feedback_requests += 1;
            self.earn(self.worth(|points| points.feedback));
        }
    }

    pub(super) fn put_feedback_away(&mut self) {
        if let Some(last) = &mut self.last_move {
            last.shows_feedback = false;
        }
    }

    pub fn can_be_reset(&self) -> bool {
        self.shown.settings.reset && self.state != self.shown.problem.start()
    }

    pub(super) fn reset(&mut self) {
        self.resets += 1;
        self.state = self.shown.problem.start();
        self.distance = self.shown.problem.minimum();
        self.last_attempt = None;
        self.last_move = None;
        self.hinted = false;
        self.latest_points = 0;
    }
}
