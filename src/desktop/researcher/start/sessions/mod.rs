//! The tab that lists who has been run.

mod actions;
mod sheet;
mod sheet_view;
mod view;

use std::collections::HashMap;
use std::path::PathBuf;
use std::thread;

use sheet::Sheets;
use uuid::Uuid;

use crate::player::input::Named;

use super::listed::{Column, ListedSession, LogSummary};
use super::progress::Progress;
use crate::data::RosterEntry;
use crate::desktop::widgets::desk::{ROW_HEIGHT, Rows};
use crate::player::input::Key;

/// The table of sessions, with its order, its search and its selection.
pub struct SessionsTab {
    /// Every session of the study, latest first.
    all: Vec<ListedSession>,
    /// `sorted` has every index into `all`, in the table's order. `found` has those that match the
    /// search.
    sorted: Vec<usize>,
    found: Vec<usize>,
    search: String,
    column: Column,
    is_descending: bool,
    selected: Option<PathBuf>,
    rows: Rows,
    is_scoring: bool,
    pub(super) sheets: Sheets,
}

/// What a control of the Sessions tab does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Search(String),
    Sort(Column),
    Scrolled(f32),
    Select(PathBuf),
    Deselect,
    /// Moves the selection by this many rows.
    Step(isize),
    Do(SessionAction),
}

/// What can be done with the selected session.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SessionAction {
    Resume,
    Replay,
    PrintSheet,
    Correct,
    Exclude,
    Include,
    AddNote,
    OpenFolder,
    Release,
    Withdraw,
}

impl Message {
    pub fn of_key(key: &Key) -> Option<Message> {
        let steps = [
            (Named::ArrowUp, -1),
            (Named::ArrowDown, 1),
            (Named::PageUp, -10),
            (Named::PageDown, 10),
        ];
        let (_, step) = steps.into_iter().find(|(name, _)| key.is(name.clone()))?;
        Some(Message::Step(step))
    }
}

impl Default for SessionsTab {
    fn default() -> SessionsTab {
        SessionsTab {
            all: vec![],
            sorted: vec![],
            found: vec![],
            search: String::new(),
            column: Column::Started,
            is_descending: true,
            selected: None,
            rows: Rows::new("sessions", ROW_HEIGHT),
            is_scoring: false,
            sheets: Sheets::default(),
        }
    }
}

impl SessionsTab {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Replaces the table's sessions with ones that have just been read.
    pub fn replace(&mut self, sessions: Vec<ListedSession>) {
        let old = std::mem::replace(&mut self.all, sessions);
        let earlier: HashMap<_, _> = old
            .iter()
            .map(|listed| (listed.entry.folder.as_os_str(), listed))
            .collect();
        for listed in &mut self.all {
            if let Some(earlier) = earlier.get(listed.entry.folder.as_os_str()) {
                listed.take_summary_of(earlier);
            }
        }
        // The old list is freed on another thread. Each session holds its whole plan, and freeing
        // thousands takes several frames.
        thread::spawn(move || drop(old));
        self.sort();
    }

    fn sort_by(&mut self, column: Column) {
        self.is_descending = column == self.column && !self.is_descending;
        self.column = column;
        self.sort();
    }

    fn sort(&mut self) {
        self.sorted = (0..self.all.len()).collect();
        self.sorted
            .sort_by_cached_key(|&index| self.all[index].sort_key(self.column));
        if self.is_descending {
            self.sorted.reverse();
        }
        self.find();
    }

    fn find(&mut self) {
        let wanted = self.search.to_lowercase();
        self.found.clone_from(&self.sorted);
        self.found.retain(|&index| self.all[index].matches(&wanted));
    }

    /// Returns the selected session's row among the search results. A session that the search hides
    /// has no row, and cannot be acted on.
    fn selected_row(&self) -> Option<usize> {
        let folder = self.selected.as_ref()?.as_os_str();
        self.found
            .iter()
            .position(|&index| self.all[index].entry.folder.as_os_str() == folder)
    }

    fn at_row(&self, row: usize) -> &ListedSession {
        &self.all[self.found[row]]
    }

    fn selected(&self) -> Option<&ListedSession> {
        Some(self.at_row(self.selected_row()?))
    }

    fn selected_id(&self) -> Option<Uuid> {
        Some(self.selected()?.entry.header.session_id)
    }

    /// Returns the row that is now selected.
    fn step(&mut self, step: isize) -> Option<usize> {
        let last = self.found.len().checked_sub(1)?;
        let row = self
            .selected_row()
            .map_or(0, |row| row.saturating_add_signed(step).min(last));
        self.selected = Some(self.at_row(row).entry.folder.clone());
        Some(row)
    }

    /// Returns up to `count` sessions whose logs have not been read, with their indices. The
    /// sessions that are in view come first.
    fn unscored(&self, count: usize) -> Vec<(usize, RosterEntry)> {
        let from_view = self
            .found
            .iter()
            .skip((self.rows.offset / ROW_HEIGHT) as usize);
        let is_unscored = |index: &&usize| self.all[**index].summary().is_none();
        let mut indices: Vec<&usize> = from_view.filter(is_unscored).take(count).collect();
        if indices.is_empty() {
            indices.extend(self.sorted.iter().filter(is_unscored).take(count));
        }
        let with_entry = |&index: &usize| (index, self.all[index].entry.clone());
        indices.into_iter().map(with_entry).collect()
    }

    fn add_summaries(&mut self, read: Vec<(usize, RosterEntry, LogSummary)>) {
        for (index, entry, summary) in read {
            // The list may have been replaced meanwhile, and the session amended.
            if let Some(listed) = self
                .all
                .get_mut(index)
                .filter(|listed| listed.entry == entry)
            {
                listed.set_summary(summary);
            }
        }
        self.sort();
    }
}

#[cfg(test)]
mod tests;
