//! What is wrong with a session file, and where. The command line and the window each show these
//! faults in their own way.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::base::english::counted;

/// The most faults that are collected from one session file.
pub(super) const MAX_FAULTS: usize = 50;

/// The faults of a session file that cannot run.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Invalid {
    pub file: String,
    /// The faults in the order of the session file, followed by the faults in its tables of trials.
    pub faults: Vec<Fault>,
    pub(super) has_more: bool,
}

/// A message about one place in a session file. It is used both for a fault, which stops the file
/// from running, and for a warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub location: Location,
    pub message: String,
}

/// Where a person should look for a fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    WholeFile,
    /// A line of the session file. It has no quote if it is empty, very long or not text.
    Line {
        number: usize,
        /// The range of bytes that are at fault, within the text of the whole file.
        span: Range<usize>,
        quote: Option<Quote>,
    },
    Table(TablePlace),
}

/// A line of the session file, quoted to show where a fault is.
#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub text: String,
    /// The range of bytes that are at fault, within the quoted line.
    pub marked: Range<usize>,
}

/// A row or a cell of a table of trials.
#[derive(Clone, Debug, PartialEq)]
pub struct TablePlace {
    pub file: Arc<str>,
    pub row: usize,
    pub column: Option<&'static str>,
}

impl Invalid {
    /// The line that introduces the list of faults, such as "study.toml has 2 faults".
    pub fn heading(&self) -> String {
        let file = &self.file;
        if self.has_more {
            format!("{file} has more than {MAX_FAULTS} faults; these are the first")
        } else {
            format!("{file} has {}", counted(self.faults.len(), "fault"))
        }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.heading())?;
        for fault in &self.faults {
            write!(f, "\n{fault}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.location {
            Location::WholeFile => {}
            Location::Line { number, .. } => write!(f, "line {number}: ")?,
            Location::Table(place) => write!(f, "{place}: ")?,
        }
        f.write_str(&self.message)
    }
}

impl fmt::Display for TablePlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, row {}", self.file, self.row)?;
        if let Some(column) = self.column {
            write!(f, ", column `{column}`")?;
        }
        Ok(())
    }
}
