//! Works out how many balls the pegs of a run of London held, which PEBL does not log.

use super::log::LoggedTrial;
use crate::data::import::fault::{Cause, Fault};
use crate::engine::tower::{Capacities, Problem, Rules};

/// The capacities that PEBL's own sets of problems use. The last of them can hold any of PEBL's
/// boards.
const OF_PEBLS_SETS: [&str; 3] = ["3 2 1", "1 2 3", "5 5 5"];

/// PEBL gives a wrong minimum for three problems of five balls. Each pair is PEBL's figure and the
/// true one.
const WRONG_MINIMA: [(u32, u32); 2] = [(7, 6), (5, 8)];

/// Returns the capacities that the user `stated`, or else the only capacities that fit the run's
/// boards and the minima in its summary.
pub fn of(trials: &[LoggedTrial], stated: Option<Capacities>) -> Result<Capacities, Fault> {
    let known = OF_PEBLS_SETS.map(|text| text.parse().expect("they are capacities"));
    let mut possible = known.to_vec();
    possible.retain(|&own| holds_every_board(own, trials) && gives_every_minimum(own, trials));
    let cause = match (stated, &possible[..]) {
        (Some(stated), [_, ..]) if !gives_every_minimum(stated, trials) => {
            Cause::OtherCapacities(possible)
        }
        (Some(capacities), _) | (None, &[capacities]) => return Ok(capacities),
        (None, []) => Cause::UnknownCapacities,
        (None, _) => Cause::UnclearCapacities(possible),
    };
    Err(Fault::in_row(trials[0].row, cause))
}

fn holds_every_board(capacities: Capacities, trials: &[LoggedTrial]) -> bool {
    let mut boards = trials.iter().flat_map(LoggedTrial::boards);
    boards.all(|board| Rules::London(capacities).check(board).is_ok())
}

fn gives_every_minimum(capacities: Capacities, trials: &[LoggedTrial]) -> bool {
    trials.iter().all(|trial| {
        let stated = trial.verdict.and_then(|verdict| verdict.minimum);
        let problem = Problem::new(Rules::London(capacities), trial.start, trial.goal);
        let is_as_stated = |stated, problem: Problem| {
            let minimum = problem.minimum();
            stated == minimum
                || (problem.pieces() == 5 && WRONG_MINIMA.contains(&(stated, minimum)))
        };
        stated.is_none_or(|stated| problem.is_ok_and(|problem| is_as_stated(stated, problem)))
    })
}
