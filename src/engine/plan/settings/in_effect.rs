//! Removes the settings that have nothing to act on in a trial, such as points in a demonstration.

use crate::engine::plan::{Mode, MoveFeedback, Points, Settings, ShowGoal};
use crate::engine::tower::{Capacities, PegCount, Puzzle};

impl Settings {
    /// Removes each setting that has no effect in this trial's mode and puzzle. Every setting that
    /// is left has an effect, except `hints` and `give_up`: ask `offers` about those two.
    pub fn drop_what_cannot_act(&mut self) {
        let is_play = self.mode == Mode::Play;
        let is_count = self.mode == Mode::Count;
        let has_own_moves = self.mode.has_own_moves();

        let judges_count = is_count && self.move_feedback == MoveFeedback::Always;
        if !is_play && !judges_count {
            self.move_feedback = MoveFeedback::None;
        }
        if !is_play {
            self.subgoal = None;
            self.reset = false;
        }
        if is_count {
            self.move_limit = None;
        }
        let counts_from_memory = is_count && self.show_goal == ShowGoal::IN_PREVIEW;
        if matches!(self.show_goal, ShowGoal::Only(_)) && !has_own_moves && !counts_from_memory {
            self.show_goal = ShowGoal::Throughout(true);
        }
        let has_one_picture =
            self.show_goal != ShowGoal::Throughout(false) && self.subgoal.is_none();
        self.large_goal &= has_one_picture && !is_count;
        self.interrupt
            .take_if(|interrupt| !has_own_moves || !interrupt.is_ever_due());
        self.probe
            .take_if(|probe| !has_own_moves || probe.every.is_none());
        self.points = self.points_that_can_be_earned();
        match self.puzzle {
            Puzzle::Hanoi => self.capacities = Capacities::USUAL,
            Puzzle::London => self.pegs = PegCount::THREE,
        }
    }

    fn points_that_can_be_earned(&self) -> Option<Points> {
        let mut points = self.points.clone()?;
        match self.mode {
            Mode::Play => {}
            Mode::Count => {
                points = Points {
                    solved: points.solved,
                    by_try: points.by_try,
                    ..Points::default()
                };
            }
            Mode::Demo | Mode::Follow => return None,
        }
        points.by_try.truncate(self.tries as usize);
        if !self.hints {
            points.hint = 0;
        }
        if self.move_feedback != MoveFeedback::OnRequest {
            points.feedback = 0;
        }
        if self.subgoal.is_none() {
            points.subgoal = 0;
        }
        (points != Points::default()).then_some(points)
    }
}
