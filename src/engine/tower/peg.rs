//! The pegs, by their letters.

use strum::{VariantArray, VariantNames};

/// A peg, named by its letter from left to right. Every board has at least A, B and C.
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
    /// The first peg, on the left.
    A,
    /// The second peg.
    B,
    /// The third peg.
    C,
    /// The fourth peg.
    D,
    /// The fifth peg.
    E,
}

impl Peg {
    pub(crate) const ALL: &[Peg] = <Peg as VariantArray>::VARIANTS;
    pub(crate) const NAMES: &[&str] = <Peg as VariantNames>::VARIANTS;

    /// The peg's position, from 0 on the left.
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn name(self) -> &'static str {
        Peg::NAMES[self.index()]
    }
}
