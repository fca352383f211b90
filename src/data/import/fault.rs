//! What can be wrong with an imported table, and where.

use std::fmt;
use std::mem::{Discriminant, discriminant};
use std::path::PathBuf;

use crate::base::english::counted;
use crate::base::time::Micros;
use crate::engine::blueprint::IdError;
use crate::engine::plan::MAX_MOVES;
use crate::engine::session::event::Outcome;
use crate::engine::tower::{
    Capacities, NotationError, Peg, PegCount, Problem, ProblemError, RulesError, SizeError, State,
};
use crate::files::table;
use crate::study::MAX_TRIALS;

/// One thing that is wrong in an imported file, with its row and column. Its message is written to
/// follow the file's name.
#[derive(Debug)]
pub struct Fault {
    pub row: Option<usize>,
    column: Option<&'static str>,
    cause: Box<Cause>,
}

/// The column and the sort of cause of a fault. Faults of one kind probably come from one mistake.
#[derive(PartialEq, Eq, Hash)]
pub struct Kind {
    column: Option<&'static str>,
    cause: Discriminant<Cause>,
    pub remedy: Option<Remedy>,
}

/// An option of the import that may mend a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Remedy {
    Pebl,
    Meanings,
    DropBadTimes,
    Capacities,
    TimeLimit,
    Visit,
}

impl Fault {
    pub fn of_file(cause: Cause) -> Fault {
        Fault {
            row: None,
            column: None,
            cause: Box::new(cause),
        }
    }

    pub fn in_row(row: usize, cause: Cause) -> Fault {
        Fault {
            row: Some(row),
            ..Fault::of_file(cause)
        }
    }

    pub fn in_cell(row: usize, column: &'static str, cause: Cause) -> Fault {
        Fault {
            column: Some(column),
            ..Fault::in_row(row, cause)
        }
    }

    pub fn kind(&self) -> Kind {
        Kind {
            column: self.column,
            cause: discriminant(&*self.cause),
            remedy: match *self.cause {
                Cause::Clock(_) => Some(Remedy::DropBadTimes),
                Cause::IsPebl => Some(Remedy::Pebl),
                Cause::MissingColumn(_) | Cause::Unreadable(table::Error::NoHeader { .. }) => {
                    Some(Remedy::Meanings)
                }
                Cause::UnclearCapacities(_)
                | Cause::UnknownCapacities
                | Cause::OtherCapacities(_) => Some(Remedy::Capacities),
                Cause::UnknownTimeLimit => Some(Remedy::TimeLimit),
                Cause::SecondLog { .. } => Some(Remedy::Visit),
                _ => None,
            },
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.row, self.column) {
            (Some(row), Some(column)) => write!(f, "row {row}, column `{column}`: ")?,
            (Some(row), None) => write!(f, "row {row}: ")?,
            (None, _) => {}
        }
        self.cause.fmt(f)
    }
}

/// What is wrong with a file, a row or a cell.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    // Faults of the file as a whole.
    #[error(transparent)]
    Unreadable(#[from] table::Error),
    #[error("the header lacks the column `{0}`")]
    MissingColumn(&'static str),
    #[error("the header has PEBL's columns, so this is one of its logs")]
    IsPebl,
    #[error("there are no rows under the header")]
    NoRows,

    // Faults of a single cell.
    #[error("the cell is empty")]
    Empty,
    #[error("{0}")]
    NotAnId(IdError),
    #[error("the name {0}")]
    NotAName(String),
    #[error("the tag `{tag}` {cause}")]
    NotATag { tag: String, cause: String },
    #[error("the column `{title}` {cause}")]
    BadField { title: String, cause: String },
    #[error("`{0}` is not a whole number from 1 to {MAX_MOVES}")]
    NotAWholeNumber(String),
    #[error("`{0}` is neither yes nor no")]
    NotAFlag(String),
    #[error(
        "`{0}` is not a peg: from the left they are A, B, C, or 1, 2, 3, or left, middle, right"
    )]
    NotAPeg(String),
    #[error("`{0}` is neither hanoi nor london. To name a problem, use the column `problem`")]
    NotAPuzzle(String),
    #[error(transparent)]
    NotAState(#[from] NotationError),
    #[error("`{0}` is not a board as PEBL writes them, such as 113 or |21|3||, with 3 to 5 balls")]
    NotAPeblBoard(String),
    #[error("the value {0}")]
    NotASize(#[from] SizeError),

    // Faults of a cell that does not agree with other cells.
    #[error("the value changes from {first} to {other}, but must stay the same")]
    Changes { first: String, other: String },
    #[error(
        "the cell is empty, which could mean visit {usual}, or visit {above} as in an earlier row. \
         Fill it in"
    )]
    UnclearVisit { usual: u32, above: u32 },
    #[error(
        "{first} and {other} differ only in case, and have different trials of one visit. Spell \
         them alike if they are one person, or else give one of them another ID"
    )]
    IdSpelledTwice { first: String, other: String },
    #[error(
        "this trial is the session's last, and stops short of the goal. Say in a column `outcome` \
         whether it was failed (time_limit, move_limit, gave_up or stopped) or cut off (unfinished)"
    )]
    UnclearEnding,
    #[error("the tag `{tag}` changes from {first} to {other} within one trial")]
    TagChanges {
        tag: String,
        first: String,
        other: String,
    },
    #[error(
        "this trial began in {first_place}, and appears again here after another trial. If it was \
         played again, say so in a column `visit`, `block` or `try_number`"
    )]
    SplitTrial { first_place: String },
    #[error("step {due} of this trial should come here: a row is missing or repeated")]
    StepOutOfTurn { due: usize },
    #[error("a session has at most {MAX_TRIALS} trials")]
    TooManyTrials,
    #[error("the goal must have the same {}s as the start, {start}, in another position", start.puzzle().noun())]
    UnfitGoal { start: State },
    #[error(transparent)]
    NoProblem(#[from] ProblemError),
    #[error(transparent)]
    NoRules(#[from] RulesError),
    #[error(
        "left, middle and right name three pegs, but this trial has {0}. Use letters or numbers"
    )]
    PlacesAmongMore(PegCount),
    #[error("the limit is too low, because {problem} needs at least {}", counted(problem.minimum() as usize, "move"))]
    MoveLimitTooLow { problem: Problem },

    // Faults of times.
    #[error(transparent)]
    Clock(#[from] BadTime),
    #[error(
        "in this session the average move takes {} ms, which is too fast for a person. \
         If these are seconds, their column is `drop_s`. \
         If no times were taken, leave the cells empty",
        average.as_ms()
    )]
    NotMilliseconds { average: Micros },
    #[error(
        "in this session the average move takes {} s. Times must count from the trial's start, and \
         cannot be times of day. If these are milliseconds, their column is `drop_ms`",
        average.as_s()
    )]
    NotSeconds { average: Micros },
    #[error(
        "in this session every time is a whole number of minutes. If a spreadsheet has taken mm:ss \
         for hh:mm, format the column as h:mm and save it again"
    )]
    WholeMinutes,
    #[error("this move took {} s", wait.as_s())]
    LongWait { wait: Micros },
    #[error("a pick-up must come between the previous move's drop and this move's drop")]
    PickupOutOfTurn,

    // Moves that cannot have been made.
    #[error("the goal was already reached before this move")]
    AlreadySolved,
    #[error("`move_limit` was already used up before this move")]
    NoMovesLeft,
    #[error(
        "`time_limit_s` had run out before this row. Delete the rows that came too late, or leave that cell \
         empty if they are to count"
    )]
    NoTimeLeft,
    #[error("`{peg}` is not a peg of this trial, which has {pegs}")]
    NoSuchPeg { peg: Peg, pegs: PegCount },
    #[error("peg {peg} is empty, because the earlier moves leave the board as {state}")]
    EmptyPeg { peg: Peg, state: State },
    #[error("no legal move leads from {before} to {after}")]
    NoSuchMove { before: State, after: State },
    #[error(
        "this trial is marked as solved, but its moves do not reach the goal: a row may be missing"
    )]
    NotSolved,
    #[error("according to its moves, this trial ends as {actual}, and not as {stated}")]
    EndsOtherwise { stated: Outcome, actual: Outcome },

    // Facts that one of PEBL's logs does not record, and that cannot be worked out.
    #[error(
        "PEBL does not log how many balls a peg holds, and this run could have had {}. Say which. \
         Pegs that hold any number of balls are 5,5,5",
        options(.0)
    )]
    UnclearCapacities(Vec<Capacities>),
    #[error(
        "PEBL does not log how many balls a peg holds, and the boards and minima of this run fit \
         none of its own sets of problems. Say how many"
    )]
    UnknownCapacities,
    #[error(
        "no summary says whether this trial reached its goal in time. Put the log's summary beside \
         it, or give PEBL's limit in seconds, which is `off` if there was none"
    )]
    UnknownTimeLimit,
    #[error(
        "the minima in this run's summary are those of {}, and do not fit the given capacities. Import \
         logs with different capacities separately",
        options(.0)
    )]
    OtherCapacities(Vec<Capacities>),
    #[error(
        "{participant} has another log of this task, {}, and nothing says which came first. Import \
         the logs of each visit separately, or give them a column `visit`",
        other.display()
    )]
    SecondLog { participant: String, other: PathBuf },
    #[error(
        "the summary of this log could be {} or {}: move each log with its summary to a folder of \
         its own",
        .0.display(),
        .1.display()
    )]
    SeveralSummaries(PathBuf, PathBuf),

    // Clashes with the sessions that the study already has.
    #[error("visit {visit} of {participant} is already in {}", folder.display())]
    AlreadyStored {
        participant: String,
        visit: u32,
        folder: PathBuf,
    },
}

/// Lists sets of capacities as they are written on the command line.
fn options(capacities: &[Capacities]) -> String {
    let written = |own: &Capacities| own.to_string().replace(' ', ",");
    Vec::from_iter(capacities.iter().map(written)).join(" or ")
}

impl Cause {
    pub fn changes(first: impl ToString, other: impl ToString) -> Cause {
        Cause::Changes {
            first: first.to_string(),
            other: other.to_string(),
        }
    }
}

/// Why a trial's times cannot be right, although its moves may be.
#[derive(Debug, thiserror::Error)]
pub enum BadTime {
    #[error("{0}")]
    NotANumber(String),
    #[error("`{0}` is not a time since the trial began")]
    NotATime(String),
    #[error("time runs backwards, from {earlier} ms to {later} ms")]
    RunsBackwards { earlier: Micros, later: Micros },
    #[error("give a time in every row of a trial, or in none")]
    PartlyTimed,
    #[error(
        "each trial's times go on from those of the previous trial, so planning times cannot be \
         worked out. Add a column `trial_start_s` or `trial_start_ms` that says when each trial \
         began on that clock. If the times do count from each trial's own start, fill it with 0"
    )]
    OneClock,
    #[error("this time comes before the trial's start")]
    BeforeStart,
    #[error("other trials of this session say when they began, and this one does not")]
    NoStart,
    #[error(
        "this trial's average move takes {} ms, which is too fast for a person. If these are \
         seconds, multiply them by 1000",
        average.as_ms()
    )]
    TooFast { average: Micros },
}
