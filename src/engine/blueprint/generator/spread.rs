//! Spreads a set's problems over their minimum numbers of moves.

use super::{CountsByMinimum, ProblemSet};

/// Divides a set's problems among the minima, as evenly as the `supply` of each minimum allows. The
/// error is how many problems each run could have, if that is too few.
pub fn spread(set: &ProblemSet, supply: &CountsByMinimum) -> Result<CountsByMinimum, usize> {
    let for_each_run = |(&minimum, count): (&u32, &usize)| (minimum, count / set.runs());
    let mut supply = CountsByMinimum::from_iter(supply.iter().map(for_each_run));
    let available = supply.values().sum();
    if available < set.count {
        return Err(available);
    }
    let mut count = set.count;
    let mut set_counts = CountsByMinimum::new();
    while count > 0 {
        supply.retain(|_, left| *left > 0);
        let open: Vec<u32> = supply.keys().copied().collect();
        let taken = count.min(open.len());
        for turn in 0..taken {
            // A single problem gets the middle minimum. Several are spaced evenly from the lowest
            // minimum to the highest.
            let index = match taken {
                1 => open.len() / 2,
                _ => turn * (open.len() - 1) / (taken - 1),
            };
            *set_counts.entry(open[index]).or_default() += 1;
            supply.entry(open[index]).and_modify(|left| *left -= 1);
        }
        count -= taken;
    }
    Ok(set_counts)
}
