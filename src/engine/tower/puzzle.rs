//! The two puzzles, and what their pieces are called.

use std::collections::BTreeSet;

use crate::base::keyword::keyword_enum;

/// Red, green, blue, yellow and purple are the balls 1 to 5.
const BALL_LETTERS: [char; 5] = ['R', 'G', 'B', 'Y', 'P'];

keyword_enum! {
    /// Which of the two puzzles a board or a set of rules belongs to.
    Puzzle {
        /// The Tower of Hanoi, whose pieces are disks of different sizes.
        Hanoi,
        /// The Tower of London, whose pieces are balls of different colours.
        London,
    }
}

impl Puzzle {
    /// The name of the task in a study that uses these puzzles.
    pub(crate) fn title(puzzles: &BTreeSet<Puzzle>) -> &'static str {
        match (
            puzzles.contains(&Puzzle::Hanoi),
            puzzles.contains(&Puzzle::London),
        ) {
            (true, true) => "Towers of Hanoi and London",
            (false, true) => "Tower of London",
            (_, false) => "Tower of Hanoi",
        }
    }

    /// The word for one of the puzzle's pieces in messages to a researcher.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Puzzle::Hanoi => "disk",
            Puzzle::London => "ball",
        }
    }

    /// Names a piece in a message to a researcher, as in "disk 2" or "ball G".
    pub(crate) fn name_of(self, piece: u8) -> String {
        match self {
            Puzzle::Hanoi => format!("disk {piece}"),
            Puzzle::London => format!("ball {}", ball_letter(piece)),
        }
    }
}

pub fn ball_letter(ball: u8) -> char {
    let index = usize::from(ball).wrapping_sub(1);
    BALL_LETTERS.get(index).copied().unwrap_or('?')
}
