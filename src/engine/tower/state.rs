//! A board: a stack of pieces on each peg. It knows no rules.

use std::iter;
use std::num::NonZeroU8;

use super::{BALLS, MAX_DISKS, NotationError, Peg, PegCount, Puzzle};

/// Where each piece is. Places past the last piece are all alike, so equal boards compare as equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pieces: u8,
    peg_of: [Peg; MAX_DISKS as usize],
    /// Each stack is a chain from its top piece down.
    tops: [Option<NonZeroU8>; Peg::ALL.len()],
    lies_on: [Option<NonZeroU8>; MAX_DISKS as usize],
    /// A board of London names its pegs, even the empty ones. One of Hanoi does not.
    london_pegs: Option<PegCount>,
}

impl State {
    /// A board of Hanoi, from each disk's peg, smallest first.
    pub fn of_disks(pegs: &[Peg]) -> Result<State, NotationError> {
        if pegs.is_empty() || pegs.len() > MAX_DISKS.into() {
            return Err(NotationError::DiskCount(pegs.len()));
        }
        Ok(State::from_fn(pegs.len() as u8, |disk| pegs[index(disk)]))
    }

    /// The same. It asks for each disk's peg, smallest first. The count is clamped to the limits.
    pub fn from_fn(disks: u8, mut peg_of: impl FnMut(u8) -> Peg) -> State {
        let mut state = State::unplaced(disks.clamp(1, MAX_DISKS), None);
        for disk in 1..=state.pieces {
            state.peg_of[index(disk)] = peg_of(disk);
        }
        for disk in (1..=state.pieces).rev() {
            state.put(disk, state.peg_of[index(disk)]);
        }
        state
    }

    pub fn tower(disks: u8, peg: Peg) -> State {
        State::from_fn(disks, |_| peg)
    }

    /// A board of London, from each peg's balls, bottom first.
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

    /// The same, for stacks that are known to be right.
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

    /// The board once a top piece has gone to another peg, whatever the rules say.
    pub(super) fn moved(mut self, piece: u8, to: Peg) -> State {
        let from = self.peg_of[index(piece)];
        self.tops[from.index()] = self.lies_on[index(piece)];
        self.put(piece, to);
        self
    }

    /// For making a problem: any piece is taken out. A disk finds its place in the other stack, and
    /// a ball goes on top.
    pub fn rearranged(self, piece: u8, to: Peg) -> State {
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

    pub fn puzzle(&self) -> Puzzle {
        match self.london_pegs {
            Some(_) => Puzzle::London,
            None => Puzzle::Hanoi,
        }
    }

    /// How many pegs it names or uses.
    pub fn peg_count(&self) -> PegCount {
        let last_used = self.tops.iter().rposition(Option::is_some).unwrap_or(0);
        self.london_pegs
            .unwrap_or(PegCount::up_to(Peg::ALL[last_used]))
    }

    pub fn pieces(&self) -> u8 {
        self.pieces
    }

    /// The peg of each piece, from the first on.
    pub fn pegs(&self) -> &[Peg] {
        &self.peg_of[..self.pieces.into()]
    }

    /// `None` if there is no such piece.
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

    /// The pieces under this one, nearest first.
    pub(super) fn under(&self, piece: u8) -> impl Iterator<Item = u8> {
        let next_down = |piece: &u8| Some(self.lies_on[index(*piece)]?.get());
        iter::successors(next_down(&piece), next_down)
    }

    /// A piece's place in its stack, from 0 at the bottom.
    pub fn level_of(&self, piece: u8) -> usize {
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

    /// The same, for each peg that it names or uses.
    pub fn stacks(&self) -> Vec<Vec<u8>> {
        let pegs = self.peg_count().pegs().iter();
        pegs.map(|&peg| self.stack(peg)).collect()
    }
}

/// The chains say all that matters, and are quicker to hash than the rest.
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
