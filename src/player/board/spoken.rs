//! A board in words, for a screen reader. The words tell what the drawing shows, and no more.

use super::{Scene, Shape};
use crate::engine::language::Phrase;
use crate::engine::plan::Skin;
use crate::engine::tower::{Peg, Puzzle};
use crate::player::Styling;

impl Scene {
    /// Says what lies on each peg.
    pub fn in_words(&self, styling: &Styling) -> String {
        let pegs = self.rules.pegs().iter();
        Vec::from_iter(pegs.map(|&peg| self.peg_in_words(peg, styling))).join(" ")
    }

    pub fn peg_in_words(&self, peg: Peg, styling: &Styling) -> String {
        let shape = self.shape(styling);
        let stack = self.state.stack(peg).into_iter();
        let names = Vec::from_iter(stack.map(|piece| name_of(piece, shape, styling)));
        let words = &styling.words;
        let pieces = names.join(&words.get(Phrase::Comma));
        let phrase = if names.is_empty() {
            Phrase::PegEmpty
        } else {
            Phrase::PegHolds
        };
        words.fill(phrase, &[("peg", &peg), ("pieces", &pieces)])
    }

    /// Says what the numbers of the pieces mean. Balls have letters, which need no explaining.
    pub fn legend(&self, styling: &Styling) -> Option<String> {
        (self.rules.puzzle() == Puzzle::Hanoi).then(|| styling.say(Phrase::SizesNote))
    }

    /// Says which piece is lifted, or else how the board stands. It adds any move that is cued.
    pub fn news(&self, styling: &Styling) -> String {
        let news = match self.held_piece() {
            Some(piece) => {
                let name = name_of(piece, self.shape(styling), styling);
                styling.words.fill(Phrase::InHand, &[("piece", &name)])
            }
            None => self.in_words(styling),
        };
        match self.cue {
            Some(cue) => {
                let way = way_in_words([cue.from, cue.to], styling);
                format!("{news} {} {way}", styling.say(Phrase::Cue))
            }
            None => news,
        }
    }

    /// Describes the picture of a move from this board, with whether the rules allow it.
    pub fn move_in_words(&self, [from, to]: [Peg; 2], styling: &Styling) -> String {
        let verdict = match self.rules.judge(self.state, from, to) {
            Ok(_) => Phrase::Allowed,
            Err(_) => Phrase::NotAllowed,
        };
        let way = way_in_words([from, to], styling);
        format!("{} {way} {}", self.in_words(styling), styling.say(verdict))
    }
}

fn way_in_words([from, to]: [Peg; 2], styling: &Styling) -> String {
    let pegs: [(&str, &dyn std::fmt::Display); 2] = [("from", &from), ("to", &to)];
    styling.words.fill(Phrase::FromTo, &pegs)
}

/// A ball's letter, or a piece's number by the size at which it is drawn.
fn name_of(piece: u8, shape: Shape, styling: &Styling) -> String {
    match (shape.rules.puzzle(), shape.skin) {
        (Puzzle::London, _) => styling
            .appearance
            .letter_on(piece)
            .unwrap_or(piece.to_string()),
        (_, Skin::Reversed) => (shape.pieces + 1 - piece).to_string(),
        _ => piece.to_string(),
    }
}
