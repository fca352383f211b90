//! The Tower of Hanoi on three pegs: states, the rules and shortest paths.
//!
//! ```
//! use hanoi_lab::puzzle::State;
//!
//! let start: State = "AA".parse()?;
//! let goal: State = "BB".parse()?;
//! let solution = start.solution(goal).unwrap();
//! let moves: Vec<String> = solution.iter().map(ToString::to_string).collect();
//! assert_eq!(moves, ["1 A C", "2 A B", "1 C B"]);
//! # Ok::<(), hanoi_lab::puzzle::StateError>(())
//! ```

// These types are released, and cannot grow with the family. `tower` does their work.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::tower::{self, MAX_DISKS, Problem, Rules};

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
    const ALL: [Peg; 3] = [Peg::A, Peg::B, Peg::C];

    fn inner(self) -> tower::Peg {
        tower::Peg::ALL[self as usize]
    }

    fn of(peg: tower::Peg) -> Peg {
        Peg::ALL[peg.index()]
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
        f.write_str(self.inner().name())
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
    fn new(pegs: &[Peg]) -> Result<State, StateError> {
        if pegs.is_empty() || pegs.len() > MAX_DISKS.into() {
            return Err(StateError::DiskCount(pegs.len()));
        }
        let mut state = State {
            disks: pegs.len() as u8,
            pegs: [Peg::A; MAX_DISKS as usize],
        };
        state.pegs[..pegs.len()].copy_from_slice(pegs);
        Ok(state)
    }

    fn inner(self) -> tower::State {
        tower::State::from_fn(self.disks, |disk| self.pegs[usize::from(disk) - 1].inner())
    }

    fn problem(self, goal: State) -> Option<Problem> {
        Problem::new(Rules::CLASSIC, self.inner(), goal.inner()).ok()
    }

    /// The number of disks, 1 to 10.
    pub fn disks(&self) -> u8 {
        self.disks
    }

    /// The peg of each disk, smallest first.
    pub fn pegs(&self) -> &[Peg] {
        &self.pegs[..self.disks.into()]
    }

    /// The state after the top disk of `from` goes to `to`, if the rules allow it.
    pub fn after(mut self, from: Peg, to: Peg) -> Result<State, IllegalMove> {
        let judged = Rules::CLASSIC.judge(self.inner(), from.inner(), to.inner());
        let after = judged.map_err(|cause| match cause {
            tower::IllegalMove::EmptyPeg => IllegalMove::EmptyPeg,
            tower::IllegalMove::SamePeg => IllegalMove::SamePeg,
            _ => IllegalMove::LargerOnSmaller,
        })?;
        for (own, &peg) in self.pegs.iter_mut().zip(after.pegs()) {
            *own = Peg::of(peg);
        }
        Ok(self)
    }

    /// The fewest moves from here to `goal`, in time linear in the disks. `None` if the disk counts
    /// differ.
    pub fn distance(self, goal: State) -> Option<u32> {
        Some(self.problem(goal)?.minimum())
    }

    /// One shortest solution (some problems have two). `None` if the disk counts differ.
    pub fn solution(self, goal: State) -> Option<Vec<Move>> {
        let moves = self.problem(goal)?.path().map(|(step, _)| Move {
            disk: step.piece,
            from: Peg::of(step.from),
            to: Peg::of(step.to),
        });
        Some(moves.collect())
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.inner().fmt(f)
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

    #[test]
    fn a_distance_and_a_solution_need_the_same_disks() {
        let [start, goal, smaller] =
            ["AAB", "BBA", "AA"].map(|text| text.parse::<State>().unwrap());
        assert_eq!(start.distance(goal), Some(5));
        let mut state = start;
        for step in start.solution(goal).unwrap() {
            state = state.after(step.from, step.to).unwrap();
        }
        assert_eq!(state, goal);
        assert_eq!(start.distance(smaller), None);
        assert_eq!(start.solution(smaller), None);
    }
}
