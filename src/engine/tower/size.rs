//! How many pegs and pieces a puzzle may have, and how many balls a peg may hold.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Peg;
use crate::base::english::listed;

pub const MAX_DISKS: u8 = 10;
/// One more disk would give a search nearly two million boards.
pub(super) const MAX_DISKS_ON_FIVE_PEGS: u8 = 8;
pub const BALLS: RangeInclusive<u8> = 3..=5;
pub const PEGS: RangeInclusive<u8> = 3..=5;
const CAPACITY: RangeInclusive<u8> = 1..=5;

/// A number of pegs from 3 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct PegCount(u8);

/// How many balls each of London's pegs holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>", into = "Vec<u8>")]
pub struct Capacities {
    pegs: PegCount,
    /// It is 0 past the last peg.
    each: [u8; Peg::ALL.len()],
}

/// Why some numbers make no puzzle. Its text follows the name of what gave them.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SizeError {
    #[error("must be 3, 4 or 5")]
    Pegs,
    #[error("must be 3 to 5 numbers, one for each peg and each from 1 to 5, such as 3, 2, 1")]
    Capacities,
}

impl PegCount {
    pub const THREE: PegCount = PegCount(3);

    /// The fewest that include this peg.
    pub fn up_to(peg: Peg) -> PegCount {
        PegCount(peg as u8 + 1).max(PegCount::THREE)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    pub fn last(self) -> Peg {
        Peg::ALL[usize::from(self.0) - 1]
    }

    pub fn pegs(self) -> &'static [Peg] {
        &Peg::ALL[..self.0.into()]
    }
}

impl TryFrom<u8> for PegCount {
    type Error = SizeError;

    fn try_from(count: u8) -> Result<PegCount, SizeError> {
        if PEGS.contains(&count) {
            Ok(PegCount(count))
        } else {
            Err(SizeError::Pegs)
        }
    }
}

impl FromStr for PegCount {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<PegCount, SizeError> {
        let count: u8 = text.trim().parse().map_err(|_| SizeError::Pegs)?;
        count.try_into()
    }
}

impl fmt::Display for PegCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Capacities {
    /// Shallice's.
    pub const USUAL: Capacities = Capacities {
        pegs: PegCount::THREE,
        each: [3, 2, 1, 0, 0],
    };

    /// Each peg holds all the balls.
    pub(super) fn unlimited(pegs: PegCount, balls: u8) -> Capacities {
        let mut each = [0; Peg::ALL.len()];
        each[..pegs.get().into()].fill(balls);
        Capacities { pegs, each }
    }

    pub fn pegs(self) -> PegCount {
        self.pegs
    }

    pub fn of(self, peg: Peg) -> u8 {
        self.each[peg.index()]
    }

    pub fn each(&self) -> &[u8] {
        &self.each[..self.pegs.get().into()]
    }

    pub fn largest(self) -> u8 {
        self.each.into_iter().fold(0, u8::max)
    }

    /// As many as fill the tallest peg, as in the puzzle's published forms.
    pub fn usual_balls(self) -> u8 {
        self.largest().max(*BALLS.start())
    }
}

impl TryFrom<Vec<u8>> for Capacities {
    type Error = SizeError;

    fn try_from(numbers: Vec<u8>) -> Result<Capacities, SizeError> {
        let count = u8::try_from(numbers.len()).map_err(|_| SizeError::Capacities)?;
        let pegs = PegCount::try_from(count).map_err(|_| SizeError::Capacities)?;
        if !numbers.iter().all(|number| CAPACITY.contains(number)) {
            return Err(SizeError::Capacities);
        }
        let mut each = [0; Peg::ALL.len()];
        each[..numbers.len()].copy_from_slice(&numbers);
        Ok(Capacities { pegs, each })
    }
}

impl From<Capacities> for Vec<u8> {
    fn from(capacities: Capacities) -> Vec<u8> {
        capacities.each().to_vec()
    }
}

impl FromStr for Capacities {
    type Err = SizeError;

    /// Any punctuation may stand between the numbers.
    fn from_str(text: &str) -> Result<Capacities, SizeError> {
        let words = text.split(|sign: char| !sign.is_alphanumeric());
        let numbers = words.filter(|word| !word.is_empty()).map(str::parse::<u8>);
        let numbers: Result<Vec<u8>, _> = numbers.collect();
        numbers.map_err(|_| SizeError::Capacities)?.try_into()
    }
}

/// As a table's cell has them: `3 2 1`.
impl fmt::Display for Capacities {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&listed(self.each(), " "))
    }
}
