//! Collects an import's faults, warnings and notes, so that the user can mend everything at once.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::fault::{Fault, Kind};
use super::record::RecordedTrial;
use crate::base::english::counted;

/// Further faults of one kind are only counted. They probably come from one mistake, and would bury
/// the other faults.
const MAX_OF_A_KIND: usize = 200;

/// The faults, warnings and notes of one import. Any fault means that nothing is stored.
#[derive(Default)]
pub struct Messages {
    faults: List,
    /// Things that may be wrong, or that were wrong and have been left out. The import goes on.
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

impl Messages {
    pub fn refuse(&mut self, file: &Path, fault: Fault) {
        self.faults.add(file, &fault, "");
    }

    /// Returns the value of `result`, or else records its fault and returns `None`.
    pub fn checked<T>(&mut self, file: &Path, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.refuse(file, fault)).ok()
    }

    /// Records a warning. `consequence` is a sentence that says what the import has done about it.
    pub fn warn(&mut self, file: &Path, fault: &Fault, consequence: &str) {
        self.warnings.add(file, fault, &format!(". {consequence}"));
    }

    pub fn note(&mut self, file: &Path, note: impl Display) {
        self.notes.push(format!("{}: {note}", file.display()));
    }

    /// Adds a note unless the file already has the same note.
    pub fn note_once(&mut self, file: &Path, note: impl Display) {
        let line = format!("{}: {note}", file.display());
        if !self.notes.contains(&line) {
            self.notes.push(line);
        }
    }

    /// Adds one note for all these trials. `predicate` completes "the trial in row 5".
    pub fn note_on_trials(&mut self, trials: &[&RecordedTrial], predicate: &str) {
        let Some((first, others)) = trials.split_first() else {
            return;
        };
        let mut note = format!("the trial in row {} {predicate}", first.row);
        if !others.is_empty() {
            let more = counted(others.len(), "more trial");
            note += &format!(". The same is true of {more}");
        }
        self.note(&first.source.file, note);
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
            remedies: faults
                .counts
                .keys()
                .filter_map(|kind| kind.remedy)
                .collect(),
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

    /// Returns one line for each entry, in order of file and row.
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
