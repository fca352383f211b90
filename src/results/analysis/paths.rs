//! Typical paths: the mean of many drags from one peg to another.

use std::collections::BTreeMap;

use crate::base::time::Micros;
use crate::engine::measure::{MoveScore, Scores, Trace};
use crate::engine::tower::{Peg, Puzzle};

/// A path is taken at this many moments, evenly spread from its press to its release.
pub const MOMENTS: usize = 21;

/// A drag's puzzle, and the pegs that it goes from and to.
pub type Route = (Puzzle, Peg, Peg);

/// A path's place at each moment, measured against the board as a `BoardFrame` does.
pub type Path = [[f32; 2]; MOMENTS];

/// A session's mean path on each route. It is taken over the legal drags of the scored trials.
pub fn of_session(scores: &Scores) -> BTreeMap<Route, Path> {
    let mut drags = BTreeMap::<Route, Vec<Path>>::new();
    for trial in scores.trials.iter().filter(|trial| trial.is_scored()) {
        for scored in trial.legal().filter(|scored| scored.path.is_some()) {
            let pegs = scored.attempt.from.zip(scored.attempt.to);
            if let Some(((from, to), path)) = pegs.zip(of_drag(scored, &trial.trace)) {
                let route = (trial.problem().rules().puzzle(), from, to);
                drags.entry(route).or_default().push(path);
            }
        }
    }
    let means = drags
        .into_iter()
        .map(|(route, paths)| (route, mean(&paths)));
    means.collect()
}

/// The mean of at least one path.
pub fn mean(paths: &[Path]) -> Path {
    let mean_at = |moment: usize, axis: usize| {
        paths.iter().map(|path| path[moment][axis]).sum::<f32>() / paths.len() as f32
    };
    std::array::from_fn(|moment| [mean_at(moment, 0), mean_at(moment, 1)])
}

fn of_drag(scored: &MoveScore, trace: &Trace) -> Option<Path> {
    let times = scored.times?;
    let pickup = times.pickup?;
    let board = trace.board_at(pickup)?;
    let samples = trace.samples_during(pickup, times.drop);
    samples.first()?;
    Some(std::array::from_fn(|moment| {
        let time = pickup + Micros((times.drop - pickup).0 * moment as i64 / (MOMENTS as i64 - 1));
        let passed = samples.partition_point(|(sample, _)| sample.time <= time);
        let (sample, _) = samples[passed.saturating_sub(1)];
        board.on_board(sample.at.as_pair())
    }))
}
