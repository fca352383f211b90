//! The pegs, by their letters.

use std::str::FromStr;

use strum::{VariantArray, VariantNames};

use super::NotationError;

/// A peg, from left to right. A board has the first three at least.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    VariantArray,
    VariantNames,
)]
#[repr(u8)]
pub enum Peg {
    A,
    B,
    C,
    D,
    E,
}

impl Peg {
    pub const ALL: &[Peg] = <Peg as VariantArray>::VARIANTS;
    pub const NAMES: &[&str] = <Peg as VariantNames>::VARIANTS;

    /// From 0 on the left.
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn name(self) -> &'static str {
        Peg::NAMES[self.index()]
    }

    pub(super) fn from_letter(letter: char) -> Result<Peg, NotationError> {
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
