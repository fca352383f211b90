//! All that an import finds, so that the user can mend it at once.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::Error;
use super::fault::{Fault, Kind};

/// More of one kind are only counted: they are one mistake, and would bury the others.
const MAX_OF_A_KIND: usize = 200;

/// The reasons to store nothing, and what the user should know otherwise.
#[derive(Default)]
pub struct Findings {
    faults: List,
    /// Faults for which something has been left out.
    warnings: List,
    notes: Vec<String>,
}

#[derive(Default)]
struct List {
    entries: Vec<Entry>,
    counts: HashMap<Kind, usize>,
}

struct Entry {
    file: PathBuf,
    row: Option<usize>,
    text: String,
}

impl Findings {
    pub fn refuse(&mut self, file: &Path, fault: Fault) {
        self.faults.add(file, &fault, "");
    }

    /// The value, or else nothing, with its fault kept as a reason to refuse.
    pub fn checked<T>(&mut self, file: &Path, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.refuse(file, fault)).ok()
    }

    /// `consequence` is a sentence on what has been done about it.
    pub fn warn(&mut self, file: &Path, fault: &Fault, consequence: &str) {
        self.warnings.add(file, fault, &format!(". {consequence}"));
    }

    pub fn note(&mut self, file: &Path, note: impl Display) {
        self.notes.push(format!("{}: {note}", file.display()));
    }

    /// For what many trials of a file may have in common.
    pub fn note_once(&mut self, file: &Path, note: impl Display) {
        let line = format!("{}: {note}", file.display());
        if !self.notes.contains(&line) {
            self.notes.push(line);
        }
    }

    pub fn note_on_all(&mut self, note: String) {
        self.notes.push(note);
    }

    pub fn refuse_if_faulty(&mut self) -> Result<(), Error> {
        if self.faults.entries.is_empty() {
            return Ok(());
        }
        let faults = std::mem::take(&mut self.faults);
        Err(Error::Refused {
            has_bad_times: faults.counts.keys().any(Kind::is_of_a_clock),
            faults: faults.into_lines(),
        })
    }

    pub fn into_notes(self) -> Vec<String> {
        [self.notes, self.warnings.into_lines()].concat()
    }
}

impl List {
    fn add(&mut self, file: &Path, fault: &Fault, ending: &str) {
        let count = self.counts.entry(fault.kind()).or_default();
        *count += 1;
        if *count <= MAX_OF_A_KIND {
            self.entries.push(Entry {
                file: file.to_owned(),
                row: fault.row,
                text: format!("{}, {fault}{ending}", file.display()),
            });
        }
    }

    /// By file and row.
    fn into_lines(mut self) -> Vec<String> {
        let total: usize = self.counts.values().sum();
        let unlisted = total - self.entries.len();
        self.entries
            .sort_by(|one, other| (&one.file, one.row).cmp(&(&other.file, other.row)));
        let mut lines: Vec<String> = self.entries.into_iter().map(|entry| entry.text).collect();
        if unlisted > 0 {
            lines.push(format!("and {unlisted} more of the same kinds"));
        }
        lines
    }
}
