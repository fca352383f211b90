//! Finds the `fresh` blocks that might run out of problems within the planned visits.

use crate::engine::blueprint::{Group, StudyBlock};

/// A fresh block that might run out within the planned visits.
#[derive(Debug, thiserror::Error)]
#[error(
    "`fresh` needs up to {needed} problems with a minimum of {minimum} across the blocks and \
     visits, but only {left} are left: widen `minimum_moves`, or ask for fewer"
)]
pub struct Shortage {
    minimum: u32,
    needed: usize,
    left: usize,
}

/// Checks whether a `fresh` block could run out of problems. The check assumes the worst case, in
/// which every other block of the group draws from this block's problems.
pub fn shortage(block: &StudyBlock, group: &Group, visits: u32) -> Option<Shortage> {
    let generator = block.generator.as_ref().filter(|_| block.is_fresh())?;
    let fixed = group.fixed_problems();
    generator.set_counts.keys().find_map(|&minimum| {
        let need_of = |other_block: &StudyBlock| {
            let other = other_block.generator.as_ref()?;
            let count = other.set_counts.get(&minimum)?;
            let runs = other_block.runs_among(visits);
            let shared = || generator.shared_with(other, minimum).min(count * runs);
            other_block.is_drawn_anew().then(shared)
        };
        let needed = group.blocks.iter().filter_map(need_of).sum();
        let left = generator.count_left_except(&fixed, minimum);
        (left < needed).then_some(Shortage {
            minimum,
            needed,
            left,
        })
    })
}
