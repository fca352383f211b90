//! Counterbalancing and random orders. Released seeds depend on every draw made here.

use super::{Block, Group, Order, Task};
use crate::keyword::keyword_enum;
use crate::random::Random;

keyword_enum! {
    /// How a participant's blocks are ordered.
    BlockOrder { Fixed, Random, Latin }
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
    /// How many participants make one full balanced Latin square.
    pub fn latin_rows(&self) -> usize {
        let size = self.movable_places().len();
        if size > 1 && size % 2 == 1 {
            2 * size
        } else {
            size.max(1)
        }
    }

    /// The blocks as one participant meets them, with any problems that are theirs alone.
    pub(super) fn blocks_for(
        &self,
        order: BlockOrder,
        seed: SessionSeed,
        latin_row: usize,
    ) -> Vec<Block> {
        let places = self.movable_places();
        let mut arranged = places.clone();
        match order {
            BlockOrder::Fixed => {}
            BlockOrder::Random => seed.random_for(&["blocks"]).shuffle(&mut arranged),
            BlockOrder::Latin => {
                let row = williams_row(places.len(), latin_row);
                arranged = row.into_iter().map(|index| places[index]).collect();
            }
        }
        let mut blocks = self.blocks.clone();
        for (place, index) in places.into_iter().zip(arranged) {
            blocks[place] = self.blocks[index].clone();
        }
        for block in &mut blocks {
            block.draw_own_problems(seed);
        }
        blocks
    }

    /// Practice blocks keep their places whatever the order.
    fn movable_places(&self) -> Vec<usize> {
        (0..self.blocks.len())
            .filter(|&index| !self.blocks[index].practice)
            .collect()
    }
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

    /// A plan keeps no generator, because it holds the problems themselves.
    fn draw_own_problems(&mut self, seed: SessionSeed) {
        if let Some(generator) = self.generator.take()
            && generator.per_participant
        {
            let problems = generator.problems(&mut seed.random_for(&["problems", &self.name]));
            for (trial, problem) in self.trials.iter_mut().zip(problems) {
                trial.task = Task::Fixed(problem);
            }
        }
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
