//! What can be wrong with an imported table, and where.

use std::path::PathBuf;

use crate::english::counted;
use crate::protocol::{MAX_MOVES, MAX_TRIALS};
use crate::store::name::IdError;
use crate::table;
use crate::time::Micros;
use crate::tower::{
    Capacities, NotationError, Peg, PegCount, Problem, ProblemError, SizeError, State,
};

/// One reason to refuse a table, with its place. Its text follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Unreadable(#[from] table::Error),
    #[error("the header: the column `{0}` is missing")]
    MissingColumn(&'static str),
    #[error("the header: there are no rows under it")]
    NoRows,
    #[error("row {row}: {cause}")]
    Row { row: usize, cause: Cause },
    #[error("row {row}, column `{column}`: {cause}")]
    Cell {
        row: usize,
        column: &'static str,
        cause: Cause,
    },
}

impl Fault {
    pub fn in_row(row: usize, cause: Cause) -> Fault {
        Fault::Row { row, cause }
    }

    pub fn in_cell(row: usize, column: &'static str, cause: Cause) -> Fault {
        Fault::Cell { row, column, cause }
    }
}

/// What is wrong with a row, or with one of its cells.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    // A cell by itself.
    #[error("it is empty")]
    Empty,
    #[error("{0}")]
    NotAnId(IdError),
    #[error("{0}")]
    NotANumber(String),
    #[error("`{0}` is not a whole number from 1 to {MAX_MOVES}")]
    NotAWholeNumber(String),
    #[error("`{0}` is not a time since the trial began")]
    NotATime(String),
    #[error(transparent)]
    NotAPegOrState(#[from] NotationError),
    #[error("it {0}")]
    NotASize(#[from] SizeError),

    // A cell beside the others.
    #[error("it changes from {first} to {other}")]
    Changes { first: String, other: String },
    #[error("this trial began in row {first_row}, and another came between")]
    SplitTrial { first_row: usize },
    #[error("a session has at most {MAX_TRIALS} trials")]
    TooManyTrials,
    #[error("it must be another position of the {}s in {start}", start.puzzle().noun())]
    UnfitGoal { start: State },
    #[error(transparent)]
    NoProblem(#[from] ProblemError),
    #[error("only London has them, and this trial's boards are Hanoi's")]
    CapacitiesInHanoi,
    #[error("London has a peg for each of its `capacities`, which are {0}")]
    OtherPegs(Capacities),
    #[error("{problem} needs at least {}", counted(problem.minimum() as usize, "move"))]
    MoveLimitTooLow { problem: Problem },
    #[error("time runs backwards, from {earlier} to {later}")]
    TimeRunsBackwards { earlier: Micros, later: Micros },
    #[error("give a time in every row of a trial, or in none")]
    PartlyTimed,
    #[error(
        "from here the average move takes {} ms, which nobody can do. \
         If these are seconds, multiply them by 1000. \
         If no times were taken, leave the cells empty",
        average.as_ms()
    )]
    TooFast { average: Micros },

    // A move that cannot have been made.
    #[error("the goal was already reached")]
    AlreadySolved,
    #[error("`move_limit` was already used up")]
    NoMovesLeft,
    #[error("`{peg}` is not a peg of this trial, which has {pegs}")]
    NoSuchPeg { peg: Peg, pegs: PegCount },
    #[error("peg {peg} is empty, because the board is {state} by then")]
    EmptyPeg { peg: Peg, state: State },

    // A session beside those of the study.
    #[error("visit {visit} of {participant} is already in {}", folder.display())]
    AlreadyStored {
        participant: String,
        visit: u32,
        folder: PathBuf,
    },
}

/// Every value, or else every fault, so that the user can mend them all at once.
pub fn all_or_faults<T>(
    results: impl Iterator<Item = Result<T, Fault>>,
) -> Result<Vec<T>, Vec<Fault>> {
    let mut values = Vec::new();
    let mut faults = Vec::new();
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(fault) => faults.push(fault),
        }
    }
    if faults.is_empty() {
        Ok(values)
    } else {
        Err(faults)
    }
}
