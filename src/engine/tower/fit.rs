//! Which boards a puzzle has.

use std::ops::RangeInclusive;

use super::size::MAX_DISKS_ON_FIVE_PEGS;
use super::{BALLS, Capacities, MAX_DISKS, Peg, PegCount, Puzzle, Rules, State};
use crate::base::english::counted;

/// Why a board is not one of a puzzle's. Its text follows the board.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BoardError {
    #[error("is a board of London, but `puzzle` is hanoi")]
    OfLondon,
    #[error("is a board of Hanoi, but `puzzle` is london, whose boards are written as RG/B/0")]
    OfHanoi,
    #[error("does not fit: `{0}` is not a peg while `pegs` is {1}")]
    NoSuchPeg(Peg, PegCount),
    #[error("has {0} disks, and on five pegs the limit is {MAX_DISKS_ON_FIVE_PEGS}")]
    TooManyDisks(u8),
    #[error("has {0} pegs, but `capacities` is {1}")]
    OtherPegs(PegCount, Capacities),
    #[error("has {} on peg {peg}, but `capacities` is {capacities}", counted(*balls, "ball"))]
    OverCapacity {
        peg: Peg,
        balls: usize,
        capacities: Capacities,
    },
}

impl Rules {
    /// How many pieces a board may have.
    pub fn piece_counts(self) -> RangeInclusive<u8> {
        match self {
            Rules::Hanoi(pegs) if pegs.get() == 5 => 1..=MAX_DISKS_ON_FIVE_PEGS,
            Rules::Hanoi(_) => 1..=MAX_DISKS,
            Rules::London(_) => BALLS,
        }
    }

    /// Whether the board is one of this puzzle's.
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

    /// These rules if they have the board, or else the plainest that do. It is for pictures, where
    /// any board must be drawn.
    pub fn or_plainest_for(self, state: State) -> Rules {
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
