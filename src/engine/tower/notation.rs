//! How a board is written. Hanoi's is a peg letter for each disk, smallest first: `AAB`. London's is
//! each peg's balls from the bottom, with 0 for none: `RG/B/0`.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{MAX_DISKS, Peg, Puzzle, State};

/// Red, green, blue, yellow and purple are the balls 1 to 5.
const BALL_LETTERS: [char; 5] = ['R', 'G', 'B', 'Y', 'P'];
const BETWEEN_PEGS: char = '/';
const EMPTY_PEG: &str = "0";

/// Why a text is not a peg or a board.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NotationError {
    #[error("`{0}` is not a peg: the pegs are A, B and C, and any more are D and E")]
    NotAPeg(String),
    #[error("there must be 1 to {MAX_DISKS} disks, not {0}")]
    DiskCount(usize),
    #[error("`{0}` is not a ball: the balls are R, G, B, Y and P, and an empty peg is 0")]
    NotABall(char),
    #[error("it must have the balls R, G and B once each. A fourth is Y, and a fifth P")]
    Balls,
    #[error("it must have 3 to 5 pegs with / between them, not {0}")]
    PegCount(usize),
}

pub fn ball_letter(ball: u8) -> char {
    let index = usize::from(ball).wrapping_sub(1);
    BALL_LETTERS.get(index).copied().unwrap_or('?')
}

fn stack(letters: &str) -> Result<Vec<u8>, NotationError> {
    let ball = |letter: char| {
        let mut balls = 1..=BALL_LETTERS.len() as u8;
        let ball = balls.find(|&ball| ball_letter(ball) == letter.to_ascii_uppercase());
        ball.ok_or(NotationError::NotABall(letter))
    };
    if letters.trim() == EMPTY_PEG {
        return Ok(vec![]);
    }
    without_spaces(letters).map(ball).collect()
}

fn without_spaces(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}

impl FromStr for State {
    type Err = NotationError;

    /// Letter case and spaces do not matter.
    fn from_str(text: &str) -> Result<State, NotationError> {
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
