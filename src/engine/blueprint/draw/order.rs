//! Orders a participant's blocks, at random or by a Latin square. Do not change any draw made here:
//! a stored seed must give the same order in every release.

use crate::engine::blueprint::{BlockOrder, Group, StudyBlock};
use crate::engine::plan::SessionSeed;

impl Group {
    /// How many blocks of a visit `block_order` arranges.
    pub(super) fn movable_blocks(&self, visit: u32) -> usize {
        movable_places(self.blocks_in(visit)).len()
    }

    /// How many rows the balanced Latin square of a visit's blocks has, and so how many
    /// participants complete it once.
    pub fn latin_rows(&self, visit: u32) -> usize {
        let size = self.movable_blocks(visit);
        if size > 1 && size % 2 == 1 {
            2 * size
        } else {
            size.max(1)
        }
    }

    /// The blocks of one visit, in the order in which one participant gets them.
    pub(super) fn ordered_blocks(
        &self,
        order: BlockOrder,
        seed: SessionSeed,
        latin_row: usize,
    ) -> Vec<StudyBlock> {
        let as_written: Vec<&StudyBlock> = self.blocks_in(seed.visit).collect();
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

/// The positions of the blocks that `block_order` may move. Practice blocks and blocks with no
/// trials, such as a welcome or a closing questionnaire, keep their positions.
fn movable_places<'a>(blocks: impl Iterator<Item = &'a StudyBlock>) -> Vec<usize> {
    blocks
        .enumerate()
        .filter(|(_, block)| !block.practice && !block.trials.is_empty())
        .map(|(place, _)| place)
        .collect()
}

/// One row of a Williams Latin square, in which each block comes equally often in each position and
/// after each other block. A square of odd size needs its mirrored rows as well.
fn williams_row(size: usize, row: usize) -> Vec<usize> {
    // The first row of the square is 0, 1, n − 1, 2, n − 2, and so on.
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
