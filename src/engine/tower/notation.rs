//! Reads and writes boards and pegs.
//!
//! A board of Hanoi is a peg letter for each disk, smallest first: `AAB`. A board of London is each
//! peg's balls from the bottom up, with 0 for none: `RG/B/0`. That board may also be read as PEBL
//! writes it, with the balls' numbers between bars: `|12|3||`.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{BALLS, MAX_DISKS, Peg, PegCount, Puzzle, State, ball_letter};

const BETWEEN_PEGS: char = '/';
const PEBL_BAR: char = '|';
const EMPTY_PEG: &str = "0";

/// Why a text or a list does not describe a peg or a board.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// Something other than a letter from A to E stood for a peg.
    #[error("`{0}` is not a peg: the pegs are A, B and C, and any more are D and E")]
    NotAPeg(String),
    /// A board of Hanoi had no disks, or more than 10.
    #[error("there must be 1 to {MAX_DISKS} disks, not {0}")]
    DiskCount(usize),
    /// Something other than R, G, B, Y or P stood for a ball.
    #[error("`{0}` is not a ball: the balls are R, G, B, Y and P, and an empty peg is 0")]
    NotABall(char),
    /// A board of London had a ball twice, or left one out.
    #[error("it must have the balls R, G and B once each. A fourth is Y, and a fifth P")]
    Balls,
    /// A board of London had fewer than 3 pegs, or more than 5.
    #[error("it must have 3 to 5 pegs with / between them, not {0}")]
    PegCount(usize),
    /// A board had bars, but was not one that PEBL could have written.
    #[error(
        "with bars, it must have each of the balls from 1 once, as in |12|3|| with its last peg empty"
    )]
    PeblBoard,
}

fn stack(letters: &str) -> Result<Vec<u8>, NotationError> {
    let ball = |letter: char| {
        let mut balls = 1..=*BALLS.end();
        let ball = balls.find(|&ball| ball_letter(ball) == letter.to_ascii_uppercase());
        ball.ok_or(NotationError::NotABall(letter))
    };
    if letters.trim() == EMPTY_PEG {
        return Ok(vec![]);
    }
    without_spaces(letters).map(ball).collect()
}

fn numbered_stack(digits: &str) -> Result<Vec<u8>, NotationError> {
    let ball = |digit: char| {
        digit
            .to_digit(10)
            .map(|number| number as u8)
            .ok_or(NotationError::PeblBoard)
    };
    without_spaces(digits).map(ball).collect()
}

fn without_spaces(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}

impl Peg {
    fn from_letter(letter: char) -> Result<Peg, NotationError> {
        let index = ('A'..='E').position(|own| own == letter.to_ascii_uppercase());
        let index = index.ok_or_else(|| NotationError::NotAPeg(letter.to_string()))?;
        Ok(Peg::ALL[index])
    }
}

impl FromStr for Peg {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Peg, NotationError> {
        match text.trim().parse::<char>() {
            Ok(letter) => Peg::from_letter(letter),
            Err(_) => Err(NotationError::NotAPeg(text.to_owned())),
        }
    }
}

impl State {
    /// Makes a board of Hanoi from the peg of each disk, smallest disk first.
    pub fn of_disks(pegs: &[Peg]) -> Result<State, NotationError> {
        if pegs.is_empty() || pegs.len() > MAX_DISKS.into() {
            return Err(NotationError::DiskCount(pegs.len()));
        }
        Ok(State::from_fn(pegs.len() as u8, |disk| {
            pegs[usize::from(disk) - 1]
        }))
    }

    /// Makes a board of London from the balls on each peg, bottom ball first. The balls R, G, B, Y
    /// and P have the numbers 1 to 5.
    pub fn of_balls(stacks: &[Vec<u8>]) -> Result<State, NotationError> {
        let wrong_pegs = || NotationError::PegCount(stacks.len());
        let pegs = u8::try_from(stacks.len()).map_err(|_| wrong_pegs())?;
        let pegs = PegCount::try_from(pegs).map_err(|_| wrong_pegs())?;
        let mut balls = stacks.concat();
        balls.sort_unstable();
        let count = u8::try_from(balls.len()).unwrap_or(u8::MAX);
        if !BALLS.contains(&count) || !balls.into_iter().eq(1..=count) {
            return Err(NotationError::Balls);
        }
        Ok(State::stacked(pegs, stacks))
    }
}

impl FromStr for State {
    type Err = NotationError;

    /// Reads a board such as `AAB`, `RG/B/0` or `|12|3||`. Letter case and spaces do not matter.
    fn from_str(text: &str) -> Result<State, NotationError> {
        if text.contains(PEBL_BAR) {
            let inner = text.trim().strip_prefix(PEBL_BAR);
            let inner = inner.and_then(|rest| rest.strip_suffix(PEBL_BAR));
            let stacks = inner
                .ok_or(NotationError::PeblBoard)?
                .split(PEBL_BAR)
                .map(numbered_stack);
            return State::of_balls(&stacks.collect::<Result<Vec<_>, _>>()?)
                .or(Err(NotationError::PeblBoard));
        }
        if text.contains(BETWEEN_PEGS) {
            let stacks = text.split(BETWEEN_PEGS).map(stack);
            return State::of_balls(&stacks.collect::<Result<Vec<_>, _>>()?);
        }
        let pegs = without_spaces(text).map(Peg::from_letter);
        State::of_disks(&pegs.collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.puzzle() {
            Puzzle::Hanoi => write_disks(self, f),
            Puzzle::London => write_balls(self, f),
        }
    }
}

fn write_disks(state: &State, f: &mut fmt::Formatter) -> fmt::Result {
    for peg in state.pegs() {
        f.write_str(peg.name())?;
    }
    Ok(())
}

fn write_balls(state: &State, f: &mut fmt::Formatter) -> fmt::Result {
    for (index, stack) in state.stacks().into_iter().enumerate() {
        if index > 0 {
            f.write_char(BETWEEN_PEGS)?;
        }
        if stack.is_empty() {
            f.write_str(EMPTY_PEG)?;
        }
        for ball in stack {
            f.write_char(ball_letter(ball))?;
        }
    }
    Ok(())
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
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
