//! Checks that a board is one that a puzzle's rules allow.

use std::ops::RangeInclusive;

use super::size::MAX_DISKS_ON_FIVE_PEGS;
use super::{BALLS, Capacities, IllegalMove, MAX_DISKS, Peg, PegCount, Puzzle, Rules, State};
use crate::base::english::counted;

/// Why the rules do not allow a board. The message is written to follow the board, as in "AD does
/// not fit: …".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board is one of London, and the rules are those of Hanoi.
    #[error("is a board of London, but `puzzle` is hanoi")]
    OfLondon,
    /// The board is one of Hanoi, and the rules are those of London.
    #[error("is a board of Hanoi, but `puzzle` is london, whose boards are written as RG/B/0")]
    OfHanoi,
    /// A disk is on this peg, and the rules have only this many pegs.
    #[error("does not fit: `{0}` is not a peg while `pegs` is {1}")]
    NoSuchPeg(Peg, PegCount),
    /// The board has this many disks, which is more than the 8 that can be solved on five pegs.
    #[error("has {0} disks, and on five pegs the limit is {MAX_DISKS_ON_FIVE_PEGS}")]
    TooManyDisks(u8),
    /// The board of London has this many pegs, and the rules have these capacities.
    #[error("has {0} pegs, but `capacities` is {1}")]
    OtherPegs(PegCount, Capacities),
    /// A peg holds more balls than its capacity.
    #[error("has {} on peg {peg}, but `capacities` is {capacities}", counted(*balls, "ball"))]
    OverCapacity {
        /// The peg that is too full.
        peg: Peg,
        /// How many balls the board has on that peg.
        balls: usize,
        /// The capacities that the rules give.
        capacities: Capacities,
    },
}

/// Why [`Rules::play`] made no move.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The board is not one that the rules allow.
    #[error("{0} {1}")]
    Board(State, BoardError),
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

impl Rules {
    /// Moves the top piece of the peg `from` to the peg `to`, and returns the new board.
    pub fn play(self, state: State, from: Peg, to: Peg) -> Result<State, MoveError> {
        self.check(state)
            .map_err(|cause| MoveError::Board(state, cause))?;
        Ok(self.judge(state, from, to)?)
    }

    /// How many pieces a board may have.
    pub fn piece_counts(self) -> RangeInclusive<u8> {
        match self {
            Rules::Hanoi(pegs) if pegs.get() == 5 => 1..=MAX_DISKS_ON_FIVE_PEGS,
            Rules::Hanoi(_) => 1..=MAX_DISKS,
            Rules::London(_) => BALLS,
        }
    }

    /// Checks that these rules allow the board.
    pub fn check(self, state: State) -> Result<(), BoardError> {
        let needed = state.peg_count();
        match (self, state.puzzle()) {
            (Rules::Hanoi(_), Puzzle::London) => Err(BoardError::OfLondon),
            (Rules::London(_), Puzzle::Hanoi) => Err(BoardError::OfHanoi),
            (Rules::Hanoi(there), _) if needed > there => {
                Err(BoardError::NoSuchPeg(needed.last(), there))
            }
            (Rules::Hanoi(_), _) if !self.piece_counts().contains(&state.pieces()) => {
                Err(BoardError::TooManyDisks(state.pieces()))
            }
            (Rules::Hanoi(_), _) => Ok(()),
            (Rules::London(capacities), _) => check_capacities(state, capacities),
        }
    }

    /// These rules if they allow the board, or else the simplest rules that do. Pictures use this,
    /// because they must be able to draw any board.
    pub(crate) fn or_plainest_for(self, state: State) -> Rules {
        let pegs = state.peg_count();
        let roomy = Capacities::unlimited(pegs, state.pieces());
        let mut candidates = [self, Rules::London(Capacities::USUAL)].into_iter();
        let fitting = candidates.find(|rules| rules.check(state).is_ok());
        fitting.unwrap_or(Rules::new(state.puzzle(), pegs, roomy))
    }
}

fn check_capacities(state: State, capacities: Capacities) -> Result<(), BoardError> {
    if state.peg_count() != capacities.pegs() {
        return Err(BoardError::OtherPegs(state.peg_count(), capacities));
    }
    for &peg in capacities.pegs().pegs() {
        let balls = state.height(peg);
        if balls > capacities.of(peg).into() {
            return Err(BoardError::OverCapacity {
                peg,
                balls,
                capacities,
            });
        }
    }
    Ok(())
}
