//! Pegs, states and the rules of a move.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::MAX_DISKS;

/// One of the three pegs, left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Peg {
    /// The left peg.
    A,
    /// The middle peg.
    B,
    /// The right peg.
    C,
}

impl Peg {
    pub(crate) const ALL: [Peg; 3] = [Peg::A, Peg::B, Peg::C];
    pub(crate) const NAMES: &[&str] = &["A", "B", "C"];

    /// The peg that is neither this one nor `other`, which must differ.
    pub(crate) fn third(self, other: Peg) -> Peg {
        // The three indices add up to 3.
        Peg::ALL[3 - self as usize - other as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        Peg::NAMES[self as usize]
    }

    fn from_letter(letter: char) -> Result<Peg, StateError> {
        match letter.to_ascii_uppercase() {
            'A' => Ok(Peg::A),
            'B' => Ok(Peg::B),
            'C' => Ok(Peg::C),
            _ => Err(StateError::NotAPeg(letter.to_string())),
        }
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Peg {
    type Err = StateError;

    fn from_str(text: &str) -> Result<Peg, StateError> {
        match text.trim().parse::<char>() {
            Ok(letter) => Peg::from_letter(letter),
            Err(_) => Err(StateError::NotAPeg(text.to_owned())),
        }
    }
}

/// Why a text is not a peg or a state.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// Something other than A, B or C stood for a peg.
    #[error("`{0}` is not a peg: the pegs are A, B and C")]
    NotAPeg(String),
    /// There were too few or too many disks.
    #[error("there must be 1 to {MAX_DISKS} disks, not {0}")]
    DiskCount(usize),
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// There is no disk to take.
    #[error("the peg is empty")]
    EmptyPeg,
    /// The disk would go back where it was.
    #[error("the disk stays on its peg")]
    SamePeg,
    /// The disk would cover a smaller one.
    #[error("a larger disk may not lie on a smaller one")]
    LargerOnSmaller,
}

/// A legal move. It prints as disk, source and destination: `1 A C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The disk, numbered from 1, the smallest.
    pub disk: u8,
    /// The peg it leaves.
    pub from: Peg,
    /// The peg it lands on.
    pub to: Peg,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.disk, self.from, self.to)
    }
}

/// Where each disk is, written as one peg letter per disk, smallest first: `AAB`.
///
/// One peg per disk cannot describe an illegal stack, so every value is a legal position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    disks: u8,
    /// Places beyond `disks` hold `Peg::A`, so that equal states compare as equal.
    pegs: [Peg; MAX_DISKS as usize],
}

impl State {
    pub(crate) fn new(pegs: &[Peg]) -> Result<State, StateError> {
        if pegs.is_empty() || pegs.len() > MAX_DISKS.into() {
            return Err(StateError::DiskCount(pegs.len()));
        }
        let peg_of = |disk: u8| pegs[usize::from(disk) - 1];
        Ok(State::from_fn(pegs.len() as u8, peg_of))
    }

    /// Asks for each disk's peg, smallest first. The count is clamped to the supported range.
    pub(crate) fn from_fn(disks: u8, mut peg_of: impl FnMut(u8) -> Peg) -> State {
        let mut state = State {
            disks: disks.clamp(1, MAX_DISKS),
            pegs: [Peg::A; MAX_DISKS as usize],
        };
        for disk in 1..=state.disks {
            state.pegs[usize::from(disk) - 1] = peg_of(disk);
        }
        state
    }

    pub(crate) fn tower(disks: u8, peg: Peg) -> State {
        State::from_fn(disks, |_| peg)
    }

    /// Every state of so many disks.
    pub(crate) fn all(disks: u8) -> impl Iterator<Item = State> {
        let count = 3usize.pow(disks.into());
        // A state's number has a digit in base 3 for each disk, the lowest for the smallest.
        (0..count).map(move |number| {
            State::from_fn(disks, |disk| {
                let place_value = 3usize.pow(u32::from(disk) - 1);
                Peg::ALL[number / place_value % 3]
            })
        })
    }

    /// The number of disks, 1 to 10.
    pub fn disks(&self) -> u8 {
        self.disks
    }

    /// The peg of each disk, smallest first.
    pub fn pegs(&self) -> &[Peg] {
        &self.pegs[..self.disks.into()]
    }

    /// `None` if there is no such disk. They are numbered from 1, the smallest.
    pub(crate) fn peg_of(&self, disk: u8) -> Option<Peg> {
        let index = usize::from(disk).checked_sub(1)?;
        self.pegs().get(index).copied()
    }

    /// Whether all the disks are on one peg.
    pub(crate) fn is_tower(&self) -> bool {
        self.pegs().iter().all(|&peg| peg == self.pegs[0])
    }

    /// The disks on a peg, bottom first.
    pub(crate) fn stack(self, peg: Peg) -> impl DoubleEndedIterator<Item = u8> {
        (1..=self.disks)
            .rev()
            .filter(move |&disk| self.peg_of(disk) == Some(peg))
    }

    /// The top disk of a peg, unless it is empty.
    pub(crate) fn top(self, peg: Peg) -> Option<u8> {
        self.stack(peg).next_back()
    }

    /// The state after the top disk of `from` goes to `to`, if the rules allow it.
    pub fn after(mut self, from: Peg, to: Peg) -> Result<State, IllegalMove> {
        let disk = self.top(from).ok_or(IllegalMove::EmptyPeg)?;
        if from == to {
            return Err(IllegalMove::SamePeg);
        }
        if self.top(to).is_some_and(|below| below < disk) {
            return Err(IllegalMove::LargerOnSmaller);
        }
        self.pegs[usize::from(disk) - 1] = to;
        Ok(self)
    }

    /// Each legal move with the state that it leads to.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = (Move, State)> {
        let pairs = Peg::ALL
            .into_iter()
            .flat_map(|from| Peg::ALL.map(|to| (from, to)));
        pairs.filter_map(move |(from, to)| {
            let disk = self.top(from)?;
            let next = self.after(from, to).ok()?;
            Some((Move { disk, from, to }, next))
        })
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for peg in self.pegs() {
            f.write_str(peg.name())?;
        }
        Ok(())
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for State {
    type Err = StateError;

    /// Letter case and spaces do not matter.
    fn from_str(text: &str) -> Result<State, StateError> {
        let letters = text.chars().filter(|letter| !letter.is_whitespace());
        let pegs: Vec<Peg> = letters.map(Peg::from_letter).collect::<Result<_, _>>()?;
        State::new(&pegs)
    }
}

impl Serialize for State {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for State {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<State, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_read_in_any_case_and_spacing() {
        assert_eq!(" a A\u{a0}b ".parse::<State>().unwrap().to_string(), "AAB");
        assert_eq!("".parse::<State>(), Err(StateError::DiskCount(0)));
        assert_eq!(
            "A".repeat(11).parse::<State>(),
            Err(StateError::DiskCount(11))
        );
        assert_eq!("AD".parse::<State>(), Err(StateError::NotAPeg("D".into())));
    }

    #[test]
    fn only_a_top_disk_moves_and_never_onto_a_smaller_one() {
        let state: State = "ABB".parse().unwrap();
        assert_eq!(state.after(Peg::B, Peg::C).unwrap().to_string(), "ACB");
        assert_eq!(
            state.after(Peg::B, Peg::A),
            Err(IllegalMove::LargerOnSmaller)
        );
        assert_eq!(state.after(Peg::C, Peg::A), Err(IllegalMove::EmptyPeg));
        assert_eq!(state.after(Peg::A, Peg::A), Err(IllegalMove::SamePeg));
    }
}
