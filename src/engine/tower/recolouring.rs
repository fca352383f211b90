//! Finds the problems of London that differ only in the colours of their balls.

use super::{Problem, Puzzle, State};

impl Problem {
    /// The one problem that stands for all recolourings of this one: its start has the balls in the
    /// order of their numbers. Disks cannot be exchanged, so a problem of Hanoi stands for itself.
    pub(crate) fn in_standard_colours(self) -> Problem {
        if self.rules().puzzle() == Puzzle::Hanoi {
            return self;
        }
        let mut balls = Vec::from_iter(1..=self.pieces());
        balls.sort_by_key(|&ball| (self.start().peg_of(ball), self.start().level_of(ball)));
        let recoloured = |state: State| {
            let mut stacks = state.stacks();
            for ball in stacks.iter_mut().flatten() {
                *ball = 1 + balls.iter().take_while(|&other| other != ball).count() as u8;
            }
            State::stacked(state.peg_count(), &stacks)
        };
        self.with_boards(recoloured)
    }
}
