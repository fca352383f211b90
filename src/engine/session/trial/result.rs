//! Whether a trial is scored, was solved, and took the fewest moves.

use super::Trial;
use crate::engine::plan::Mode;
use crate::engine::session::event::Outcome;

impl Trial {
    /// Whether the trial enters the session's scores of moves.
    pub fn is_scored(&self) -> bool {
        !self.shown.practice && self.solved().is_some()
    }

    /// Whether the trial was solved. `None` unless it was in play mode and ran its course.
    pub fn solved(&self) -> Option<bool> {
        let has_result = self.shown.settings.mode == Mode::Play && self.has_run_its_course();
        has_result.then_some(self.outcome == Some(Outcome::Solved))
    }

    /// Whether the trial was solved in the fewest moves. `None` where [`Self::solved`] is `None`,
    /// and if the participant had seen the problem in a trial that was broken off.
    pub fn optimal(&self) -> Option<bool> {
        let has_result = self.solved().is_some() && !self.shown.resumed;
        has_result.then(|| self.excess_moves() == Some(0))
    }

    /// How many more moves than the minimum were made. `None` unless the trial was solved, and if
    /// the participant had seen the problem in a trial that was broken off.
    pub fn excess_moves(&self) -> Option<u32> {
        let is_comparable = self.solved() == Some(true) && !self.shown.resumed;
        is_comparable.then(|| self.moves - self.shown.problem.minimum())
    }
}
