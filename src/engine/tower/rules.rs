//! The rules: which moves lead from one board to another.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Capacities, Peg, PegCount, Puzzle, State};
use crate::base::english::listed;

/// The rules of one puzzle. Under all rules, one top piece moves at a time, and any move can be
/// taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rules {
    /// The Tower of Hanoi, in which no disk may lie on a smaller one.
    Hanoi(PegCount),
    /// The Tower of London, in which no peg may hold more balls than its capacity.
    London(Capacities),
}

/// A legal move. It prints as piece, source and destination: `1 A C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The disk or ball that moves, numbered from 1.
    pub piece: u8,
    /// The peg that the piece leaves.
    pub from: Peg,
    /// The peg that the piece lands on.
    pub to: Peg,
}

/// Why a piece cannot be lifted, or put down.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The peg has no piece to lift.
    #[error("the peg is empty")]
    EmptyPeg,
    /// Another piece lies on the piece that was reached for.
    #[error("another piece lies on this one")]
    Covered,
    /// The piece would go back on the peg that it came from.
    #[error("the piece stays on its peg")]
    SamePeg,
    /// The destination is a peg that these rules do not have.
    #[error("there is no such peg")]
    NoSuchPeg,
    /// In Hanoi, the disk would cover a smaller one.
    #[error("a larger disk may not lie on a smaller one")]
    LargerOnSmaller,
    /// In London, the destination already holds as many balls as it can.
    #[error("the peg is full")]
    PegFull,
}

/// Why the puzzle, pegs and capacities that a user gave do not go together.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum RulesError {
    #[error("only the Tower of London has capacities, and this trial's boards are those of Hanoi")]
    CapacitiesInHanoi,
    #[error("London has a peg for each of its `capacities`, which are {0}")]
    OtherPegs(Capacities),
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CLASSIC
    }
}

impl Rules {
    /// Hanoi on three pegs.
    pub const CLASSIC: Rules = Rules::Hanoi(PegCount::THREE);

    /// Makes the rules of a puzzle. Hanoi uses only `pegs`, and London only `capacities`.
    pub(crate) fn new(puzzle: Puzzle, pegs: PegCount, capacities: Capacities) -> Rules {
        match puzzle {
            Puzzle::Hanoi => Rules::Hanoi(pegs),
            Puzzle::London => Rules::London(capacities),
        }
    }

    /// Makes rules from what a user gave, with defaults for the rest. A value that does not apply
    /// to the puzzle is an error.
    pub(crate) fn stated(
        puzzle: Puzzle,
        pegs: Option<PegCount>,
        capacities: Option<Capacities>,
    ) -> Result<Rules, RulesError> {
        let rules = Rules::new(
            puzzle,
            pegs.unwrap_or(PegCount::THREE),
            capacities.unwrap_or(Capacities::USUAL),
        );
        match rules {
            Rules::Hanoi(_) if capacities.is_some() => Err(RulesError::CapacitiesInHanoi),
            Rules::London(own) if pegs.is_some_and(|pegs| pegs != own.pegs()) => {
                Err(RulesError::OtherPegs(own))
            }
            _ => Ok(rules),
        }
    }

    pub(crate) fn is_classic(&self) -> bool {
        *self == Rules::CLASSIC
    }

    /// Which puzzle these are the rules of.
    pub fn puzzle(self) -> Puzzle {
        match self {
            Rules::Hanoi(_) => Puzzle::Hanoi,
            Rules::London(_) => Puzzle::London,
        }
    }

    /// How many pegs the puzzle has.
    pub fn peg_count(self) -> PegCount {
        match self {
            Rules::Hanoi(pegs) => pegs,
            Rules::London(capacities) => capacities.pegs(),
        }
    }

    /// The puzzle's pegs, from left to right.
    pub fn pegs(self) -> &'static [Peg] {
        self.peg_count().pegs()
    }

    pub(crate) fn has(self, peg: Peg) -> bool {
        peg.index() < self.peg_count().get().into()
    }

    /// How many balls each peg holds. `None` for Hanoi.
    pub fn capacities(self) -> Option<Capacities> {
        match self {
            Rules::Hanoi(_) => None,
            Rules::London(capacities) => Some(capacities),
        }
    }

    /// The piece that is lifted from a peg. `aimed_at` is the piece that the participant reached
    /// for, or `None` if they only chose the peg.
    pub(crate) fn lift(
        self,
        state: State,
        from: Peg,
        aimed_at: Option<u8>,
    ) -> Result<u8, IllegalMove> {
        let top = state.top(from).ok_or(IllegalMove::EmptyPeg)?;
        if aimed_at.is_some_and(|piece| piece != top) {
            return Err(IllegalMove::Covered);
        }
        Ok(top)
    }

    /// The board after the top piece of `from` goes to `to`, if that is allowed. The caller must
    /// know that the board fits these rules.
    pub(crate) fn judge(self, state: State, from: Peg, to: Peg) -> Result<State, IllegalMove> {
        let piece = self.lift(state, from, None)?;
        self.check_drop(&state, Move { piece, from, to })?;
        Ok(state.moved(piece, to))
    }

    // A search calls this for every move of every board.
    #[inline]
    fn check_drop(self, state: &State, Move { piece, from, to }: Move) -> Result<(), IllegalMove> {
        match self {
            _ if from == to => Err(IllegalMove::SamePeg),
            _ if !self.has(to) => Err(IllegalMove::NoSuchPeg),
            Rules::Hanoi(_) if state.top(to).is_some_and(|below| below < piece) => {
                Err(IllegalMove::LargerOnSmaller)
            }
            Rules::London(capacities) if state.height(to) >= capacities.of(to).into() => {
                Err(IllegalMove::PegFull)
            }
            _ => Ok(()),
        }
    }

    /// Every legal move on a board, ordered by source peg and then by destination. Hints and seeded
    /// draws depend on that order.
    pub fn moves(self, state: State) -> impl Iterator<Item = Move> {
        // A search spends most of its time here, and plain loops are faster than nested iterators.
        let mut legal = [None; Peg::ALL.len() * Peg::ALL.len()];
        let mut count = 0;
        for &from in self.pegs() {
            let Some(piece) = state.top(from) else {
                continue;
            };
            for &to in self.pegs() {
                let step = Move { piece, from, to };
                if self.check_drop(&state, step).is_ok() {
                    legal[count] = Some(step);
                    count += 1;
                }
            }
        }
        legal.into_iter().map_while(|step| step)
    }

    /// Every legal move on a board, each with the board that it leads to.
    pub(crate) fn neighbours(self, state: State) -> impl Iterator<Item = (Move, State)> {
        let moves = self.moves(state);
        moves.map(move |step| (step, state.moved(step.piece, step.to)))
    }

    /// Whether a piece is where the goal has it. A disk need only be on the right peg, since its
    /// size decides its height in the end. A ball must also be at the right height.
    pub(crate) fn is_home(self, piece: u8, state: State, goal: State) -> bool {
        let is_on_its_peg = state.peg_of(piece) == goal.peg_of(piece);
        match self {
            Rules::Hanoi(_) => is_on_its_peg,
            Rules::London(_) => is_on_its_peg && state.level_of(piece) == goal.level_of(piece),
        }
    }

    /// The words that follow a problem's boards to say which rules apply, such as " on 4 pegs".
    /// They are empty for Hanoi on three pegs.
    pub(crate) fn qualifier(self) -> String {
        match self {
            Rules::CLASSIC => String::new(),
            Rules::Hanoi(pegs) => format!(" on {pegs} pegs"),
            Rules::London(capacities) => format!(" on pegs of {}", listed(capacities.each(), "-")),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.piece, self.from, self.to)
    }
}
