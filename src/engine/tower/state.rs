//! A board, which is a stack of pieces on each peg. This file knows no rules.

use std::iter;
use std::num::NonZeroU8;

use super::{MAX_DISKS, Peg, PegCount, Puzzle};

/// A board: where each piece lies. A board is parsed from, and printed as, a text such as `AAB`
/// (Hanoi) or `RG/B/0` (London).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pieces: u8,
    /// The entries past the last piece are always `Peg::A`, so that equal boards compare as equal.
    peg_of: [Peg; MAX_DISKS as usize],
    /// Each stack is a linked list: `tops` holds its top piece, and `lies_on` the piece directly
    /// under each piece.
    tops: [Option<NonZeroU8>; Peg::ALL.len()],
    lies_on: [Option<NonZeroU8>; MAX_DISKS as usize],
    /// How many pegs a board of London has, empty ones included. `None` for a board of Hanoi, which
    /// does not say.
    london_pegs: Option<PegCount>,
}

impl State {
    /// Makes a board of Hanoi by asking `peg_of` for each disk's peg, smallest disk first. The
    /// number of disks is clamped to the allowed range.
    pub(crate) fn from_fn(disks: u8, mut peg_of: impl FnMut(u8) -> Peg) -> State {
        let mut state = State::unplaced(disks.clamp(1, MAX_DISKS), None);
        for disk in 1..=state.pieces {
            state.peg_of[index(disk)] = peg_of(disk);
        }
        for disk in (1..=state.pieces).rev() {
            state.put(disk, state.peg_of[index(disk)]);
        }
        state
    }

    pub(crate) fn tower(disks: u8, peg: Peg) -> State {
        State::from_fn(disks, |_| peg)
    }

    /// Makes a board of London from stacks that are already known to be valid.
    pub(super) fn stacked(pegs: PegCount, stacks: &[Vec<u8>]) -> State {
        let count: usize = stacks.iter().map(Vec::len).sum();
        let mut state = State::unplaced(count as u8, Some(pegs));
        for (&peg, stack) in pegs.pegs().iter().zip(stacks) {
            for &ball in stack {
                state.put(ball, peg);
            }
        }
        state
    }

    fn unplaced(pieces: u8, london_pegs: Option<PegCount>) -> State {
        State {
            pieces,
            peg_of: [Peg::A; MAX_DISKS as usize],
            tops: [None; Peg::ALL.len()],
            lies_on: [None; MAX_DISKS as usize],
            london_pegs,
        }
    }

    fn put(&mut self, piece: u8, peg: Peg) {
        self.peg_of[index(piece)] = peg;
        self.lies_on[index(piece)] = self.tops[peg.index()];
        self.tops[peg.index()] = NonZeroU8::new(piece);
    }

    /// The board after a top piece has moved to another peg. No rule is checked.
    pub(super) fn moved(mut self, piece: u8, to: Peg) -> State {
        let from = self.peg_of[index(piece)];
        self.tops[from.index()] = self.lies_on[index(piece)];
        self.put(piece, to);
        self
    }

    /// Moves any piece, even a covered one, for somebody who is designing a problem. A disk goes to
    /// its place by size in the other stack, and a ball goes on top.
    pub(crate) fn rearranged(self, piece: u8, to: Peg) -> State {
        let Some(pegs) = self.london_pegs else {
            let peg_of = |disk| {
                if disk == piece {
                    to
                } else {
                    self.peg_of[index(disk)]
                }
            };
            return State::from_fn(self.pieces, peg_of);
        };
        let mut stacks = self.stacks();
        for (&peg, stack) in pegs.pegs().iter().zip(&mut stacks) {
            stack.retain(|&ball| ball != piece);
            if peg == to {
                stack.push(piece);
            }
        }
        State::stacked(pegs, &stacks)
    }

    /// Whether this is a board of Hanoi or of London.
    pub fn puzzle(&self) -> Puzzle {
        match self.london_pegs {
            Some(_) => Puzzle::London,
            None => Puzzle::Hanoi,
        }
    }

    /// How many pegs the board needs: all that a board of London lists, or up to the last that a
    /// board of Hanoi uses.
    pub(crate) fn peg_count(&self) -> PegCount {
        let last_used = self.tops.iter().rposition(Option::is_some).unwrap_or(0);
        self.london_pegs
            .unwrap_or(PegCount::up_to(Peg::ALL[last_used]))
    }

    /// How many disks or balls the board has.
    pub fn pieces(&self) -> u8 {
        self.pieces
    }

    /// The peg of each piece, beginning with piece 1.
    pub fn pegs(&self) -> &[Peg] {
        &self.peg_of[..self.pieces.into()]
    }

    /// The peg that a piece is on. `None` if the board has no such piece.
    pub fn peg_of(&self, piece: u8) -> Option<Peg> {
        let index = usize::from(piece).checked_sub(1)?;
        self.pegs().get(index).copied()
    }

    /// Whether all the pieces are on one peg.
    pub fn is_tower(&self) -> bool {
        self.tops.iter().flatten().count() == 1
    }

    /// The top piece of a peg, unless it is empty.
    pub fn top(&self, peg: Peg) -> Option<u8> {
        Some(self.tops[peg.index()]?.get())
    }

    /// The pieces under a piece, nearest first.
    pub(super) fn under(&self, piece: u8) -> impl Iterator<Item = u8> {
        let next_down = |piece: &u8| Some(self.lies_on[index(*piece)]?.get());
        iter::successors(next_down(&piece), next_down)
    }

    /// A piece's place in its stack, from 0 at the bottom.
    pub(crate) fn level_of(&self, piece: u8) -> usize {
        self.under(piece).count()
    }

    /// How many pieces a peg has.
    pub fn height(&self, peg: Peg) -> usize {
        self.top(peg).map_or(0, |top| self.level_of(top) + 1)
    }

    /// The pieces on a peg, bottom first.
    pub fn stack(&self, peg: Peg) -> Vec<u8> {
        let Some(top) = self.top(peg) else {
            return vec![];
        };
        let mut stack: Vec<u8> = iter::once(top).chain(self.under(top)).collect();
        stack.reverse();
        stack
    }

    /// The pieces on each peg, bottom first. A board of Hanoi gives at least three stacks, and goes
    /// up to the last peg that it uses.
    pub fn stacks(&self) -> Vec<Vec<u8>> {
        let pegs = self.peg_count().pegs().iter();
        pegs.map(|&peg| self.stack(peg)).collect()
    }
}

/// Hashes only the linked lists, which determine the board and are quicker to hash than all of it.
impl std::hash::Hash for State {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let number = |piece: Option<NonZeroU8>| piece.map_or(0, NonZeroU8::get);
        hasher.write(&self.tops.map(number));
        hasher.write(&self.lies_on.map(number));
    }
}

fn index(piece: u8) -> usize {
    usize::from(piece) - 1
}
