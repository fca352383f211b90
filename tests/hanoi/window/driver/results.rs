//! Reads what the program has stored, and waits for it to be stored.

use std::fs;
use std::path::PathBuf;

use super::App;
use super::desktop::{wait_for, wait_until};
use crate::support::rows;

impl App {
    pub fn has_data_folder(&self) -> bool {
        self.lab.path("data").exists()
    }

    /// Waits for a session folder to exist, and returns the last one in order of name. The methods
    /// below read this session.
    pub fn session(&self) -> PathBuf {
        wait_for("a session folder", || self.lab.sessions("").pop())
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.session().join(file)).unwrap()
    }

    /// Returns the named columns of each row of one of the session's tables, joined by commas.
    pub fn rows(&self, table: &str, columns: &str) -> Vec<String> {
        rows(self.session().join(table), columns)
    }

    /// Returns the names of the events that have been logged so far, separated by spaces.
    /// `late_time` is left out, because a slow computer can log one at any point.
    pub fn events(&self) -> String {
        let mut names = self.rows("events.csv", "event");
        names.retain(|name| name != "late_time");
        names.join(" ")
    }

    /// Returns the `detail` cells of all events so far, joined into one text.
    pub fn event_details(&self) -> String {
        self.rows("events.csv", "detail").concat()
    }

    /// Returns the `detail` of the latest `trial_start` event, which describes the trial as it was
    /// shown.
    pub fn latest_presentation(&self) -> serde_json::Value {
        let rows = self.rows("events.csv", "event detail");
        let mut starts = rows
            .iter()
            .filter_map(|row| row.strip_prefix("trial_start,"));
        serde_json::from_str(starts.next_back().unwrap()).unwrap()
    }

    pub fn count_events(&self, name: &str) -> usize {
        let events = self.rows("events.csv", "event");
        events.iter().filter(|event| *event == name).count()
    }

    #[track_caller]
    pub fn assert_events_end_with(&self, names: &str) {
        let events = self.events();
        assert!(events.ends_with(names), "{events}");
    }

    pub fn wait_for_event(&self, name: &str) {
        self.wait_for_events(name, 1);
    }

    /// Waits until the log has at least `count` events with this name.
    pub fn wait_for_events(&self, name: &str, count: usize) {
        wait_until(name, || self.count_events(name) >= count);
    }

    /// Waits until trials.csv has a row. Waiting for `trial_end` is not enough, because the tables
    /// are written after the log.
    pub fn wait_for_scored_trial(&self) {
        wait_until("a row of trials.csv", || {
            !self.rows("trials.csv", "trial").is_empty()
        });
    }

    /// Waits until the data folder has at least `count` sessions.
    pub fn wait_for_sessions(&self, count: usize) {
        wait_until("another session", || {
            self.lab.sessions("data").len() >= count
        });
    }

    /// Waits until a table of the lab, such as an export, has rows, and returns them.
    pub fn wait_for_rows(&self, table: &str, columns: &str) -> Vec<String> {
        wait_for(table, || {
            let rows = self.lab.rows(table, columns);
            (!rows.is_empty()).then_some(rows)
        })
    }
}
