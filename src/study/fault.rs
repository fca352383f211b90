//! What is wrong with a session file, and where. A terminal and the window each show it their way.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::base::english::counted;

/// More faults than this are not collected.
pub(super) const MAX_FAULTS: usize = 50;

/// A session file that cannot run.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Invalid {
    pub file: String,
    /// In the order of the file, and then those in its tables.
    pub faults: Vec<Fault>,
    pub(super) has_more: bool,
}

/// One thing that stops a file from running, or that its author is warned of.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub location: Location,
    pub message: String,
}

/// Where a person should look for a fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    WholeFile,
    /// A line that is empty, very long or not text has no quote.
    Line {
        number: usize,
        /// The bytes of the file's text that are at fault.
        span: Range<usize>,
        quote: Option<Quote>,
    },
    Table(TablePlace),
}

/// A line of the session file.
#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub text: String,
    /// The bytes of `text` that are at fault.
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
    /// "study.toml has 2 faults".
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
