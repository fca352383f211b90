//! Gives each board of a puzzle a number, so that a search needs only an array.
//!
//! The number has a digit for each piece, and piece 1 has the lowest digit. A disk's digit is its
//! peg. A ball's digit stands for the nearest ball under it that has a lower number, or else for
//! its peg. Seeded draws of problems depend on this numbering, so it must not change.

use super::{Move, Peg, Rules, State};

impl Rules {
    /// How many board numbers there are for this many pieces. In London some of them stand for
    /// boards that have a peg over its capacity.
    pub(crate) fn numbers(self, pieces: u8) -> usize {
        (1..=pieces).map(|piece| self.digits(piece)).product()
    }

    /// Every board with this many pieces. The number of pieces must be within `piece_counts`.
    pub(crate) fn states(self, pieces: u8) -> impl Iterator<Item = State> {
        let numbered = (0..self.numbers(pieces)).map(move |number| self.state(pieces, number));
        numbered.filter(move |&state| self.check(state).is_ok())
    }

    /// How many values a piece's digit can have.
    fn digits(self, piece: u8) -> usize {
        let pegs = self.pegs().len();
        match self {
            Rules::Hanoi(_) => pegs,
            Rules::London(_) => pegs + usize::from(piece) - 1,
        }
    }

    pub(super) fn number(self, state: &State) -> usize {
        let pegs = self.pegs().len();
        let peg_of = state.pegs();
        let mut number = 0;
        for piece in (1..=state.pieces()).rev() {
            let support = match self {
                Rules::Hanoi(_) => None,
                Rules::London(_) => state.under(piece).find(|&below| below < piece),
            };
            let digit = match support {
                Some(ball) => pegs + usize::from(ball) - 1,
                None => peg_of[usize::from(piece) - 1].index(),
            };
            number = number * self.digits(piece) + digit;
        }
        number
    }

    /// The number of a board of Hanoi after a legal move. A disk's move changes only its own digit,
    /// and this shortcut saves most of the time of the largest searches.
    pub(super) fn number_after_moving_disk(self, number: usize, step: Move) -> usize {
        let place_value = self.pegs().len().pow(u32::from(step.piece) - 1);
        number + place_value * step.to.index() - place_value * step.from.index()
    }

    pub(super) fn state(self, pieces: u8, mut number: usize) -> State {
        let mut next_digit = |piece| {
            let digit = number % self.digits(piece);
            number /= self.digits(piece);
            digit
        };
        let Rules::London(capacities) = self else {
            return State::from_fn(pieces, |disk| Peg::ALL[next_digit(disk)]);
        };
        let mut stacks = vec![Vec::new(); self.pegs().len()];
        for ball in 1..=pieces {
            insert(&mut stacks, ball, next_digit(ball));
        }
        State::stacked(capacities.pegs(), &stacks)
    }
}

fn insert(stacks: &mut [Vec<u8>], ball: u8, digit: usize) {
    if let Some(stack) = stacks.get_mut(digit) {
        return stack.insert(0, ball);
    }
    let support = (digit - stacks.len() + 1) as u8;
    for stack in stacks {
        if let Some(level) = stack.iter().position(|&other| other == support) {
            stack.insert(level + 1, ball);
        }
    }
}
