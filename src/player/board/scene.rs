//! The state of a board, as far as it shows.

use super::Shape;
use crate::engine::tower::{Move, Peg, Rules, State};
use crate::player::Styling;

/// What a board shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// The trial's number. Pieces glide within a trial, and jump when this number changes.
    pub trial: u32,
    pub rules: Rules,
    pub state: State,
    /// The peg whose top piece has been lifted.
    pub held: Option<Peg>,
    /// The lifted piece is being dragged, and is drawn at the pointer.
    pub follows_pointer: bool,
    /// The move that a hint or a guided trial points out.
    pub cue: Option<Move>,
}

impl Scene {
    /// A board on which every piece is at rest.
    pub fn of(rules: Rules, state: State) -> Scene {
        Scene {
            trial: 0,
            rules,
            state,
            held: None,
            follows_pointer: false,
            cue: None,
        }
    }

    pub fn shape(&self, styling: &Styling) -> Shape {
        Shape::styled(styling, self.rules, self.state.pieces())
    }

    pub(super) fn held_piece(&self) -> Option<u8> {
        self.state.top(self.held?)
    }

    pub(super) fn dragged_piece(&self) -> Option<u8> {
        self.held_piece().filter(|_| self.follows_pointer)
    }
}
