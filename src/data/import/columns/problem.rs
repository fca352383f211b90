//! Reads an imported trial's problem: its start, its goal and its rules.

use crate::data::import::cells::{self, shared};
use crate::data::import::fault::{Cause, Fault};
use crate::engine::tower::{Capacities, Problem, ProblemError, Puzzle, Rules, RulesError, State};
use crate::files::table::TableRow;

/// Reads a trial's problem. `usual` holds the pegs' capacities for a trial of London that states
/// none.
pub fn read(rows: &[TableRow], usual: Option<Capacities>) -> Result<Problem, Fault> {
    let start = state(rows, "start")?;
    let goal = state(rows, "goal")?;
    let refuse = |column, cause| Err(Fault::in_cell(rows[0].number, column, cause));
    match Problem::new(rules(rows, start, usual)?, start, goal) {
        Ok(problem) if start != goal => Ok(problem),
        Ok(_) | Err(ProblemError::PieceCounts { .. }) => refuse("goal", Cause::UnfitGoal { start }),
        Err(cause @ ProblemError::Start(..)) => refuse("start", cause.into()),
        Err(cause) => refuse("goal", cause.into()),
    }
}

fn state(rows: &[TableRow], column: &'static str) -> Result<State, Fault> {
    shared(rows, column, cells::state)?
        .ok_or_else(|| Fault::in_cell(rows[0].number, column, Cause::Empty))
}

/// Reads a trial's rules. If no puzzle is named, the notation of the start shows which puzzle it
/// is.
fn rules(rows: &[TableRow], start: State, usual: Option<Capacities>) -> Result<Rules, Fault> {
    let puzzle = shared(rows, "puzzle", cells::puzzle)?.unwrap_or(start.puzzle());
    let pegs = shared(rows, "pegs", cells::peg_count)?;
    let capacities = shared(rows, "capacities", cells::capacities)?;
    let capacities = capacities.or(usual.filter(|_| puzzle == Puzzle::London));
    Rules::stated(puzzle, pegs, capacities).map_err(|cause| {
        let column = match cause {
            RulesError::CapacitiesInHanoi => "capacities",
            RulesError::OtherPegs(_) => "pegs",
        };
        Fault::in_cell(rows[0].number, column, cause.into())
    })
}
