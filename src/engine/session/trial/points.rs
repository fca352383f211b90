//! The points that a trial's events earn.

use super::Trial;
use crate::engine::plan::Points;
use crate::engine::session::event::Event;

impl Trial {
    /// The total of points that the participant is shown.
    pub fn running_total(&self) -> i64 {
        self.shown.earlier_points.saturating_add(self.points)
    }

    pub(super) fn earn(&mut self, points: i64) {
        self.points = self.points.saturating_add(points);
        self.latest_points = points;
        if points != 0 {
            let total = self.running_total();
            self.owed.push_back(Event::Points { points, total });
        }
    }

    /// The points that the settings give for something. This is 0 in a trial without points.
    pub(super) fn worth(&self, of: impl Fn(&Points) -> i32) -> i64 {
        self.shown.settings.points.as_ref().map_or(0, of).into()
    }

    /// The points for the legal move that has just been made.
    pub(super) fn points_of_move(&self, is_closer: bool, reaches_subgoal: bool) -> i64 {
        let for_move = if self.is_solved() {
            self.points_of_solution()
        } else if is_closer {
            self.worth(|points| points.closer)
        } else {
            self.worth(|points| points.other)
        };
        let for_subgoal = self.worth(|points| points.subgoal) * i64::from(reaches_subgoal);
        for_move + for_subgoal
    }

    pub(super) fn points_of_count(&self) -> i64 {
        if self.meets_standard() {
            self.points_of_solution()
        } else {
            0
        }
    }

    fn points_of_solution(&self) -> i64 {
        let limit = self.move_limit().unwrap_or(0);
        let spare_moves = i64::from(limit.saturating_sub(self.counter()));
        let mut earned = self.worth(|points| points.solved);
        earned += self.worth(|points| points.spare_move) * spare_moves;
        if self.meets_standard() {
            earned += self.worth(|points| points.for_try(self.shown.try_number));
        }
        earned
    }
}
