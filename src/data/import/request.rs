//! What the user asks an import to do.

use std::path::PathBuf;

use crate::base::time::Micros;
use crate::engine::tower::Capacities;
use crate::files::table::Meaning;

/// Another program whose logs can be read as they are.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Program {
    /// PEBL's Tower of Hanoi and Tower of London
    Pebl,
}

/// What to import, how, and where to.
#[derive(Clone)]
pub struct Request {
    /// The files to import. If `from` names a program, these may also be folders.
    pub tables: Vec<PathBuf>,
    pub from: Option<Program>,
    /// What some of the tables' own titles mean. A column that is kept becomes a participant's field.
    pub meanings: Vec<(String, Meaning)>,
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

/// Reads a time limit as a user gives it: a number of seconds, or `off`.
pub fn time_limit(text: &str) -> Result<Micros, &'static str> {
    match text.parse::<u32>() {
        Ok(seconds @ 1..) => Ok(Micros::ms(i64::from(seconds) * 1000)),
        _ if text == "off" => Ok(Micros(i64::MAX)),
        _ => Err("the limit must be a whole number of seconds, at least 1, or `off`"),
    }
}
