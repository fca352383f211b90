//! One row of the Sessions table, and the table's columns.

use strum::VariantArray;

use crate::data::{RosterEntry, Standing, Stored};
use crate::engine::session::ProblemTotals;
use crate::engine::session::event::Origin;

/// The width, in pixels, that the window needs for everything but the table's columns.
const BESIDE_THE_TABLE: f32 = 262.0;

/// A stored session, and how far it has got.
pub struct ListedSession {
    pub entry: RosterEntry,
    pub standing: Standing,
    /// Why the session is left out of all results, if there is a reason other than exclusion.
    left_out_as: Option<&'static str>,
    /// The session's counts and flags. They are `None` until its whole log has been read.
    summary: Option<LogSummary>,
    /// All the text that a search looks at, in lower case.
    words: String,
}

/// The counts, flags and notes of a session, which can be known only by reading its whole log.
#[derive(Clone, Default)]
pub struct LogSummary {
    totals: ProblemTotals,
    moves: Option<u32>,
    violations: Option<u32>,
    flags: Vec<String>,
    notes: Vec<String>,
}

/// A column of the table.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
pub enum Column {
    Participant,
    Visit,
    Group,
    Started,
    Status,
    Solved,
    Moves,
    Violations,
    Flags,
}

/// What a column is sorted by: a cell's text without its final digits, and then those digits as a
/// number, so that P9 comes before P10.
pub type SortKey = (String, Option<i64>);

impl LogSummary {
    pub fn read(entry: &RosterEntry) -> LogSummary {
        let scores = match Stored::open_one(&entry.folder) {
            Ok(mut stored) => {
                // The roster's amendments are used, because they may come from another copy of the
                // session.
                stored.amendments = entry.amendments.clone();
                stored.into_amended_scores()
            }
            Err(cause) => {
                let flags = vec![format!("cannot be read: {cause}")];
                return LogSummary {
                    flags,
                    ..LogSummary::default()
                };
            }
        };
        LogSummary {
            totals: scores.totals(),
            moves: scores.moves(),
            violations: scores.violations(),
            flags: scores.quality_flags(),
            notes: scores.notes,
        }
    }
}

impl ListedSession {
    pub fn of(entry: RosterEntry, left_out_as: Option<&'static str>) -> ListedSession {
        let mut listed = ListedSession {
            standing: entry.standing(),
            entry,
            left_out_as,
            summary: None,
            words: String::new(),
        };
        let mut words = [
            Column::Participant,
            Column::Group,
            Column::Started,
            Column::Status,
        ]
        .map(|column| listed.cell(column))
        .to_vec();
        words.extend(listed.entry.header.experimenter.clone());
        listed.words = words.join("\n").to_lowercase();
        listed
    }

    pub fn summary(&self) -> Option<&LogSummary> {
        self.summary.as_ref()
    }

    pub fn set_summary(&mut self, summary: LogSummary) {
        for text in summary.flags.iter().chain(&summary.notes) {
            self.words += &format!("\n{}", text.to_lowercase());
        }
        self.summary = Some(summary);
    }

    /// Reuses the summary from an earlier read of the same session, if the session cannot have
    /// changed since.
    pub fn take_summary_of(&mut self, earlier: &ListedSession) {
        let is_same = earlier.standing == Standing::Complete
            && earlier.entry.amendments == self.entry.amendments;
        if is_same && let Some(summary) = &earlier.summary {
            self.set_summary(summary.clone());
        }
    }

    /// Returns true if the session has every word of a search. `wanted` must be in lower case.
    pub fn matches(&self, wanted: &str) -> bool {
        wanted
            .split_whitespace()
            .all(|word| self.words.contains(word))
    }

    pub fn cell(&self, column: Column) -> String {
        let header = &self.entry.header;
        let number =
            |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
        match (column, &self.summary) {
            (Column::Participant, _) => header.participant_id.clone(),
            (Column::Visit, _) => header.visit.to_string(),
            (Column::Group, _) => header.group.clone(),
            // The day of the import is not the day of the test.
            (Column::Started, _) if self.entry.header.origin == Origin::Imported => {
                "Not recorded".to_owned()
            }
            (Column::Started, _) => self.entry.started.format("%Y-%m-%d %H:%M").to_string(),
            (Column::Status, _) => self.status(),
            (_, None) => "…".to_owned(),
            (Column::Solved, Some(summary)) => match summary.totals.problems {
                0 => String::new(),
                problems => format!("{} of {problems}", summary.totals.solved),
            },
            (Column::Moves, Some(summary)) => number(summary.moves),
            (Column::Violations, Some(summary)) => number(summary.violations),
            (Column::Flags, Some(summary)) => {
                let notes = summary.notes.iter().map(|note| format!("note: {note}"));
                summary
                    .flags
                    .iter()
                    .cloned()
                    .chain(notes)
                    .collect::<Vec<_>>()
                    .join("; ")
            }
        }
    }

    pub fn sort_key(&self, column: Column) -> SortKey {
        let number = match column {
            Column::Started => Some(self.entry.started.timestamp_micros()),
            Column::Solved => self
                .summary()
                .filter(|summary| summary.totals.problems > 0)
                .map(|summary| summary.totals.solved as i64),
            _ => {
                let text = self.cell(column).to_lowercase();
                let stem = text.trim_end_matches(|character: char| character.is_ascii_digit());
                return (stem.to_owned(), text[stem.len()..].parse().ok());
            }
        };
        (String::new(), number)
    }

    fn status(&self) -> String {
        let mut words = Vec::from_iter(self.left_out_as.map(String::from));
        if self.entry.is_excluded() {
            words.push("excluded".to_owned());
        }
        if self.entry.header.origin != Origin::Participant {
            words.push(self.entry.header.origin.to_string());
        }
        if words.is_empty() || self.standing != Standing::Complete {
            words.push(self.standing.to_string());
        }
        words.join(", ")
    }
}

impl Column {
    /// Returns the columns that have room when so many pixels at the right are `covered`, each with
    /// its width. Widths are computed here and not by the layout, because a scroll bar would shift
    /// the columns out of line with their headers.
    pub fn that_fit(window_width: f32, covered: f32) -> Vec<(Column, f32)> {
        let mut room = window_width - BESIDE_THE_TABLE - covered;
        let mut columns = Vec::new();
        for &column in Column::VARIANTS {
            let width = match column {
                Column::Participant | Column::Group | Column::Status => {
                    (0.09 * window_width).max(92.0)
                }
                Column::Visit => 54.0,
                Column::Started => 132.0,
                Column::Solved | Column::Moves => 68.0,
                Column::Violations => 86.0,
                Column::Flags => room,
            };
            if width > room && !columns.is_empty() {
                break;
            }
            columns.push((column, width));
            room -= width;
        }
        columns
    }
}
