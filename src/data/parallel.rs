//! Spreads work over every processor core, and hands the results back in their original order.

use rayon::prelude::*;

/// How many items each core gets in one batch. Larger batches keep the cores evenly busy, and
/// smaller ones need less memory.
const ITEMS_PER_CORE: usize = 16;

/// Runs `work` on every item in parallel, and passes each result to `take` in the items' order.
/// `take` runs on the caller's thread while the next batch is being worked on. The first error from
/// `take` stops everything.
pub fn in_order<'a, Item: Sync, Output: Send, E>(
    items: &'a [Item],
    work: impl Fn(&'a Item) -> Output + Sync,
    mut take: impl FnMut(Output) -> Result<(), E>,
) -> Result<(), E> {
    let mut ready = Vec::new();
    for batch in items.chunks(ITEMS_PER_CORE * rayon::current_num_threads()) {
        let earlier = std::mem::take(&mut ready);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| batch.par_iter().map(&work).collect_into_vec(&mut ready));
            earlier.into_iter().try_for_each(&mut take)
        })?;
    }
    ready.into_iter().try_for_each(take)
}
