//! How many pegs and pieces a puzzle may have, and how many balls a peg may hold.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Peg;
use crate::base::english::listed;

pub const MAX_DISKS: u8 = 10;
/// The most disks on five pegs. With one more, a search would cover nearly two million boards.
pub(super) const MAX_DISKS_ON_FIVE_PEGS: u8 = 8;
pub const BALLS: RangeInclusive<u8> = 3..=5;
pub const PEGS: RangeInclusive<u8> = 3..=5;
const CAPACITY: RangeInclusive<u8> = 1..=5;

/// A number of pegs from 3 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct PegCount(u8);

/// How many balls each peg holds in the Tower of London. There are 3 to 5 pegs, and each holds 1 to
/// 5 balls. Make one by parsing a text such as `3 2 1`, or from a `Vec<u8>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<u8>", into = "Vec<u8>")]
pub struct Capacities {
    pegs: PegCount,
    /// The capacity of each peg, and 0 for the pegs that the board does not have.
    each: [u8; Peg::ALL.len()],
}

/// Why a number of pegs or a list of capacities was refused. The message is written to follow the
/// name of the setting, as in "`pegs` must be 3, 4 or 5".
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The number of pegs was not 3, 4 or 5.
    #[error("must be 3, 4 or 5")]
    Pegs,
    /// There were not 3 to 5 capacities, or one of them was not from 1 to 5.
    #[error("must be 3 to 5 numbers, one for each peg and each from 1 to 5, such as 3, 2, 1")]
    Capacities,
}

impl PegCount {
    /// The three pegs of the classic puzzle.
    pub const THREE: PegCount = PegCount(3);

    /// The smallest number of pegs that includes this peg.
    pub(crate) fn up_to(peg: Peg) -> PegCount {
        PegCount(peg as u8 + 1).max(PegCount::THREE)
    }

    /// The count as a plain number.
    pub fn get(self) -> u8 {
        self.0
    }

    pub(crate) fn last(self) -> Peg {
        Peg::ALL[usize::from(self.0) - 1]
    }

    /// The pegs themselves, from left to right.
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
    /// The capacities 3, 2 and 1 of Shallice's original task.
    pub const USUAL: Capacities = Capacities {
        pegs: PegCount::THREE,
        each: [3, 2, 1, 0, 0],
    };

    /// Capacities with which any one peg can hold all the balls.
    pub(super) fn unlimited(pegs: PegCount, balls: u8) -> Capacities {
        let mut each = [0; Peg::ALL.len()];
        each[..pegs.get().into()].fill(balls);
        Capacities { pegs, each }
    }

    /// How many pegs there are.
    pub fn pegs(self) -> PegCount {
        self.pegs
    }

    /// How many balls this peg holds. A peg that the board does not have holds 0.
    pub fn of(self, peg: Peg) -> u8 {
        self.each[peg.index()]
    }

    /// The capacity of each peg, from left to right.
    pub fn each(&self) -> &[u8] {
        &self.each[..self.pegs.get().into()]
    }

    pub(crate) fn largest(self) -> u8 {
        self.each.into_iter().fold(0, u8::max)
    }

    /// The default number of balls: as many as fill the tallest peg, as in the published versions
    /// of the task.
    pub(crate) fn usual_balls(self) -> u8 {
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

    /// Reads capacities such as `3 2 1`. Any punctuation may stand between the numbers.
    fn from_str(text: &str) -> Result<Capacities, SizeError> {
        let words = text.split(|sign: char| !sign.is_alphanumeric());
        let numbers = words.filter(|word| !word.is_empty()).map(str::parse::<u8>);
        let numbers: Result<Vec<u8>, _> = numbers.collect();
        numbers.map_err(|_| SizeError::Capacities)?.try_into()
    }
}

/// Writes the capacities as they appear in a table's cell: `3 2 1`.
impl fmt::Display for Capacities {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&listed(self.each(), " "))
    }
}
