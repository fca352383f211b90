//! Works out how many balls the pegs of a run of London held, which PEBL does not log.

use super::log::LoggedTrial;
use crate::drive::import::fault::{Cause, Fault};
use crate::tower::{Capacities, Problem, Rules};

/// Those of PEBL's own sets of problems. The last holds any of its boards.
const OF_PEBLS_SETS: [&str; 3] = ["3 2 1", "1 2 3", "5 5 5"];

/// Takes those that were `stated`, or else the only ones that the boards and the summary's minima
/// leave. The minima only choose among several, because PEBL has a few of them wrong.
pub fn of(trials: &[LoggedTrial], stated: Option<Capacities>) -> Result<Capacities, Fault> {
    let known = OF_PEBLS_SETS.map(|text| text.parse().expect("they are capacities"));
    let mut possible = known.to_vec();
    possible.retain(|&capacities| holds_every_board(capacities, trials));
    let mut agreeing = possible.clone();
    agreeing.retain(|&capacities| gives_every_minimum(capacities, trials));
    let refuse = |cause| Err(Fault::in_row(trials[0].row, cause));
    match (stated, &possible[..], &agreeing[..]) {
        (Some(stated), _, [_, ..]) if !gives_every_minimum(stated, trials) => {
            refuse(Cause::OtherCapacities(agreeing))
        }
        (Some(capacities), ..) | (None, &[capacities], _) | (None, _, &[capacities]) => {
            Ok(capacities)
        }
        // Playing the trials then names the board that nothing holds.
        (None, [], _) => Ok(known[known.len() - 1]),
        (None, _, []) => refuse(Cause::UnclearCapacities(possible)),
        (None, ..) => refuse(Cause::UnclearCapacities(agreeing)),
    }
}

fn holds_every_board(capacities: Capacities, trials: &[LoggedTrial]) -> bool {
    let mut boards = trials.iter().flat_map(LoggedTrial::boards);
    boards.all(|board| Rules::London(capacities).check(board).is_ok())
}

fn gives_every_minimum(capacities: Capacities, trials: &[LoggedTrial]) -> bool {
    trials.iter().all(|trial| {
        let stated = trial.verdict.and_then(|verdict| verdict.minimum);
        let problem = Problem::new(Rules::London(capacities), trial.start, trial.goal);
        stated.is_none_or(|stated| problem.is_ok_and(|problem| problem.minimum() == stated))
    })
}
