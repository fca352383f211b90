//! Draws the part of a block's list that one participant gets. Do not change any draw made here: a
//! stored seed must give the same trials in every release.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::blueprint::StudyBlock;
use crate::engine::plan::{Block, SessionSeed};

impl StudyBlock {
    /// The block as it goes into a plan. With `sample` it has only some of its trials, in the order
    /// of the list.
    pub(super) fn sampled(self, seed: SessionSeed) -> Block {
        let Some(kept) = self.sampled_trials(seed) else {
            return self.plan;
        };
        let mut block = self.plan;
        block.sampled_from = Some(block.trials.len());
        block.trials = Vec::from_iter(kept.iter().map(|&index| block.trials[index].clone()));
        block.take_style_of_first_trial();
        block
    }

    /// The indices of the trials that a participant gets, or `None` if the block has no `sample`.
    /// The minima take turns to give a trial, in an order that is drawn too, so that every trial can
    /// come up even if there are more minima than places.
    pub fn sampled_trials(&self, seed: SessionSeed) -> Option<BTreeSet<usize>> {
        let count = self.sample?;
        let mut random = seed.random_for(&["sample", self.drawn_as()]);
        let mut by_minimum = BTreeMap::<u32, Vec<usize>>::new();
        for (index, trial) in self.trials.iter().enumerate() {
            let alike = by_minimum.entry(trial.hardest().minimum()).or_default();
            alike.push(index);
        }
        let mut piles = Vec::from_iter(by_minimum.into_values());
        random.shuffle(&mut piles);
        let mut turns = Vec::new();
        for pile in &mut piles {
            random.shuffle(pile);
            turns.extend(pile.iter().copied().enumerate());
        }
        turns.sort_by_key(|&(round, _)| round);
        Some(turns.iter().take(count).map(|&(_, index)| index).collect())
    }
}
