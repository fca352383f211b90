//! Counterbalancing and random orders. Released seeds depend on every draw made here.

use super::{Block, Group, Order};
use crate::base::keyword::keyword_enum;
use crate::base::random::Random;

keyword_enum! {
    /// How a participant's blocks are ordered.
    BlockOrder { Fixed, Random, Latin }
}

keyword_enum! {
    /// Who holds a place in a group or a Latin square.
    Balance { Started, Completed }
}

/// Everything that one session's orders may depend on.
#[derive(Clone, Copy)]
pub struct SessionSeed<'a> {
    pub seed: u64,
    pub participant: &'a str,
    pub visit: u32,
}

impl SessionSeed<'_> {
    /// An independent stream for each `purpose`.
    pub fn random_for(self, purpose: &[&str]) -> Random {
        let visit = self.visit.to_string();
        let session = [self.participant, &visit];
        Random::new(self.seed, &[&session, purpose].concat())
    }
}

impl Group {
    pub fn blocks_in(&self, visit: u32) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.runs_in(visit))
    }

    /// The latest visit that any of its blocks names.
    pub(super) fn last_visit(&self) -> Option<u32> {
        self.blocks.iter().filter_map(Block::last_visit).max()
    }

    /// How many blocks of a visit `block_order` arranges.
    pub(super) fn movable_blocks(&self, visit: u32) -> usize {
        movable_places(self.blocks_in(visit)).len()
    }

    /// How many participants make one full balanced Latin square.
    pub fn latin_rows(&self, visit: u32) -> usize {
        let size = self.movable_blocks(visit);
        if size > 1 && size % 2 == 1 {
            2 * size
        } else {
            size.max(1)
        }
    }

    /// The blocks of one visit, as one participant meets them.
    pub(super) fn ordered_blocks(
        &self,
        order: BlockOrder,
        seed: SessionSeed,
        latin_row: usize,
    ) -> Vec<Block> {
        let as_written: Vec<&Block> = self.blocks_in(seed.visit).collect();
        let places = movable_places(as_written.iter().copied());
        let mut arranged = places.clone();
        match order {
            BlockOrder::Fixed => {}
            BlockOrder::Random => seed.random_for(&["blocks"]).shuffle(&mut arranged),
            BlockOrder::Latin => {
                let row = williams_row(places.len(), latin_row);
                arranged = row.into_iter().map(|index| places[index]).collect();
            }
        }
        let mut blocks = as_written.clone();
        for (place, index) in places.into_iter().zip(arranged) {
            blocks[place] = as_written[index];
        }
        blocks.into_iter().cloned().collect()
    }
}

/// Practice, a welcome or a closing questionnaire keeps its place whatever the order.
fn movable_places<'a>(blocks: impl Iterator<Item = &'a Block>) -> Vec<usize> {
    blocks
        .enumerate()
        .filter(|(_, block)| !block.practice && !block.trials.is_empty())
        .map(|(place, _)| place)
        .collect()
}

impl Block {
    /// Indices into `trials`, shuffled afresh for each repetition of a random block.
    pub fn trial_order(&self, seed: SessionSeed, repetition: u32) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.trials.len()).collect();
        if self.order == Order::Random {
            let purpose = ["trials", &self.name, &repetition.to_string()];
            seed.random_for(&purpose).shuffle(&mut order);
        }
        order
    }
}

/// Each block comes equally often in each place and after each other block. An odd size needs the
/// mirrored rows as well.
fn williams_row(size: usize, row: usize) -> Vec<usize> {
    // The first row is 0, 1, n − 1, 2, n − 2, and so on.
    let in_first_row = |place: usize| {
        if place % 2 == 1 {
            place.div_ceil(2)
        } else {
            size - place / 2
        }
    };
    let mut order: Vec<usize> = (0..size)
        .map(|place| (in_first_row(place) + row) % size)
        .collect();
    if row >= size {
        order.reverse();
    }
    order
}
