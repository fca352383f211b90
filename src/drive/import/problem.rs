//! An imported trial's problem: its boards, and the rules that they are played under.

use super::cells::{self, shared};
use super::fault::{Cause, Fault};
use crate::table::{Cell, Row, Table};
use crate::tower::{Capacities, PegCount, Problem, ProblemError, Puzzle, Rules, State};

pub fn read(rows: &[&Row]) -> Result<Problem, Fault> {
    let start = state(rows, "start")?;
    let goal = state(rows, "goal")?;
    let refuse = |column, cause| Err(Fault::in_cell(rows[0].number, column, cause));
    match Problem::new(rules(rows, start)?, start, goal) {
        Ok(problem) if start != goal => Ok(problem),
        Ok(_) | Err(ProblemError::PieceCounts { .. }) => refuse("goal", Cause::UnfitGoal { start }),
        Err(cause @ ProblemError::Start(..)) => refuse("start", cause.into()),
        Err(cause) => refuse("goal", cause.into()),
    }
}

fn state(rows: &[&Row], column: &'static str) -> Result<State, Fault> {
    shared(rows, column, cells::state)?
        .ok_or_else(|| Fault::in_cell(rows[0].number, column, Cause::Empty))
}

/// Where no puzzle is named, the way that the start is written tells it.
fn rules(rows: &[&Row], start: State) -> Result<Rules, Fault> {
    let mut named = rows.iter().filter_map(|row| puzzle(row.cell("puzzle")?));
    let other = named.find(|&puzzle| puzzle != start.puzzle());
    let pegs = shared(rows, "pegs", cells::peg_count)?;
    let capacities = shared(rows, "capacities", cells::capacities)?;
    let rules = Rules::new(
        other.unwrap_or(start.puzzle()),
        pegs.unwrap_or(PegCount::THREE),
        capacities.unwrap_or(Capacities::USUAL),
    );
    let refuse = |column, cause| Err(Fault::in_cell(rows[0].number, column, cause));
    match rules {
        Rules::Hanoi(_) if capacities.is_some() => refuse("capacities", Cause::CapacitiesInHanoi),
        Rules::London(capacities) if pegs.is_some_and(|pegs| pegs != capacities.pegs()) => {
            refuse("pegs", Cause::OtherPegs(capacities))
        }
        _ => Ok(rules),
    }
}

fn puzzle(cell: &Cell) -> Option<Puzzle> {
    cell.text.to_lowercase().parse().ok()
}

/// What was taken for granted about the rules.
pub fn notes(table: &Table) -> Vec<String> {
    let mut notes = Vec::new();
    // Tables have long named their problems in a column of this name.
    let is_other_name = |row: &&Row| {
        row.cell("puzzle")
            .is_some_and(|cell| puzzle(cell).is_none())
    };
    if let Some(row) = table.rows.iter().find(is_other_name) {
        notes.push(format!(
            "left out the column `puzzle` where it is neither hanoi nor london, as in row {}",
            row.number
        ));
    }
    let is_london = |row: &Row| row.get("start").is_some_and(|start| start.contains('/'));
    let lacks_capacities = table
        .rows
        .iter()
        .all(|row| row.cell("capacities").is_none());
    if lacks_capacities && table.rows.iter().any(is_london) {
        let usual = Capacities::USUAL;
        notes.push(format!(
            "the table has no `capacities`, so London's pegs are taken to hold {usual}"
        ));
    }
    notes
}
