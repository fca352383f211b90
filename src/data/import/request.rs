//! What the user asks an import to do.

use std::path::PathBuf;

use crate::base::time::Micros;
use crate::engine::tower::Capacities;

/// Another program whose logs can be read as they are.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Program {
    /// PEBL's Tower of Hanoi and Tower of London
    Pebl,
}

/// What to import, how, and where to.
pub struct Request {
    /// The files to import. If `from` names a program, these may also be folders.
    pub tables: Vec<PathBuf>,
    pub from: Option<Program>,
    /// How many balls each of London's pegs holds, for files that do not say.
    pub capacities: Option<Capacities>,
    /// The time limit that the other program set for each problem. It is used for trials that no
    /// summary lists.
    pub time_limit: Option<Micros>,
    /// The visit that a row belongs to if it names none.
    pub visit: u32,
    /// If true, a trial whose times cannot be right is kept without its times, and is not refused.
    pub drop_bad_times: bool,
    pub study: String,
    pub data: PathBuf,
}
