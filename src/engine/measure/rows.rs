//! The tables, and the rows that a session has in each.

use super::column::Column;
use super::own_column::{OwnColumn, OwnValues};
use super::{Cell, Layout, Scores, TrialScore, answers, moves, pages, probes, summary, trials};
use crate::base::keyword::keyword_enum;

keyword_enum! {
    /// A table with a row for each attempt, trial, session, answer, stay on a page, or probe.
    DataTable { Moves, Trials, Summary, Answers, Pages, Probes }
}

impl DataTable {
    pub fn file_name(self) -> String {
        format!("{self}.csv")
    }
}

/// A table's cells, in the order of [`Layout::columns`].
pub type DataRow<'a> = Vec<Cell<'a>>;

type Rows<'a> = Box<dyn Iterator<Item = DataRow<'a>> + 'a>;

impl Scores {
    /// A running trial has its rows in `moves`, but none yet in `trials`.
    pub fn rows<'a>(&'a self, table: DataTable, layout: &'a Layout) -> Rows<'a> {
        self.rows_from(0, table, layout)
    }

    /// The same, without the work of making the rows before the `first`.
    pub fn rows_from<'a>(&'a self, first: usize, table: DataTable, layout: &'a Layout) -> Rows<'a> {
        match table {
            DataTable::Moves => {
                self.rows_within_trials(first, layout, moves::COLUMNS, |trial| &trial.attempts)
            }
            DataTable::Probes => {
                self.rows_within_trials(first, layout, probes::COLUMNS, |trial| &trial.probes)
            }
            DataTable::Trials => {
                let ended = self
                    .trials
                    .iter()
                    .skip(first)
                    .filter(|trial| !trial.is_running());
                Box::new(ended.map(|trial| self.trial_row(trial, layout)))
            }
            DataTable::Summary => Box::new(std::iter::once(self.summary_row(layout)).skip(first)),
            DataTable::Answers => self.plain_rows(answers::COLUMNS, &self.answers[first..]),
            DataTable::Pages => self.plain_rows(pages::COLUMNS, &self.pages[first..]),
        }
    }

    /// How many rows can no longer change. A trial's waits for a resume or the answers to its
    /// questions, a probe's for its response, and a move's for any feedback on it.
    pub fn settled_rows(&self, table: DataTable) -> usize {
        let has_ended = self.ending.is_some();
        match table {
            DataTable::Moves => self.trials.iter().map(TrialScore::settled_attempts).sum(),
            DataTable::Probes => self.trials.iter().map(TrialScore::settled_probes).sum(),
            DataTable::Trials => {
                let has_open_trial =
                    !has_ended && self.trials.last().is_some_and(TrialScore::may_change);
                self.trials.len() - usize::from(has_open_trial)
            }
            DataTable::Summary => usize::from(has_ended),
            DataTable::Answers => self.answers.len(),
            DataTable::Pages => self.pages.len(),
        }
    }

    /// The same, without those that were settled only by closing a cut trial.
    pub fn logged_rows(&self, table: DataTable) -> usize {
        let at_cut = self.rows_at_cut.get(&table).copied();
        at_cut.unwrap_or_else(|| self.settled_rows(table))
    }

    /// The cells that say which session and trial a row is from.
    fn context<'a>(&'a self, trial: &'a TrialScore) -> DataRow<'a> {
        cells(summary::IDENTITY, self)
            .chain(cells(trials::CONTEXT, trial))
            .collect()
    }

    fn rows_within_trials<'a, Source>(
        &'a self,
        first: usize,
        layout: &'a Layout,
        columns: &'a [Column<Source>],
        sources_of: fn(&TrialScore) -> &[Source],
    ) -> Rows<'a> {
        let mut to_skip = first;
        Box::new(self.trials.iter().flat_map(move |trial| {
            let skipped = to_skip.min(sources_of(trial).len());
            to_skip -= skipped;
            let sources = &sources_of(trial)[skipped..];
            let context = if sources.is_empty() {
                DataRow::new()
            } else {
                self.context(trial)
            };
            let width =
                context.len() + columns.len() + summary::SUPERSEDED.len() + layout.tags.len();
            sources.iter().map(move |source| {
                let mut row = DataRow::with_capacity(width);
                row.extend_from_slice(&context);
                row.extend(cells(columns, source));
                row.extend(cells(summary::SUPERSEDED, self));
                row.extend(own_cells(&layout.tags, &trial.own_values));
                row
            })
        }))
    }

    fn trial_row<'a>(&'a self, trial: &'a TrialScore, layout: &Layout) -> DataRow<'a> {
        let mut row = self.context(trial);
        row.extend(cells(trials::COLUMNS, trial));
        row.extend(cells(summary::SUPERSEDED, self));
        row.extend(own_cells(&layout.tags, &trial.own_values));
        row.extend(own_cells(&layout.trial_answers, &trial.own_values));
        row
    }

    fn summary_row(&self, layout: &Layout) -> DataRow<'_> {
        let mut row = DataRow::new();
        row.extend(cells(summary::IDENTITY, self));
        row.extend(cells(summary::COLUMNS, self));
        row.extend(cells(summary::LATER_COLUMNS, self));
        row.extend(cells(summary::SUPERSEDED, self));
        let minima = layout.count_minima.iter();
        row.extend(minima.map(|&minimum| self.count_accuracy_at(minimum).into()));
        row.extend(own_cells(&layout.answers, &self.own_values));
        row
    }

    fn plain_rows<'a, Source>(
        &'a self,
        columns: &'a [Column<Source>],
        sources: &'a [Source],
    ) -> Rows<'a> {
        Box::new(sources.iter().map(|source| {
            cells(summary::IDENTITY, self)
                .chain(cells(columns, source))
                .chain(cells(summary::SUPERSEDED, self))
                .collect()
        }))
    }
}

fn cells<'a, Source>(
    columns: &[Column<Source>],
    source: &'a Source,
) -> impl Iterator<Item = Cell<'a>> {
    columns.iter().map(move |column| (column.cell)(source))
}

fn own_cells<'a>(columns: &[OwnColumn], values: &'a OwnValues) -> impl Iterator<Item = Cell<'a>> {
    columns.iter().map(move |column| column.cell(values))
}
