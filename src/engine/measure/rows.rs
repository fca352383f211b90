//! Makes the rows that a session has in each table.

use super::column::Column;
use super::study_column::{StudyColumn, StudyValues};
use super::{
    Cell, DataRow, DataTable, Layout, Scores, TrialScore, answers, moves, pages, probes, summary,
    trials,
};

type Rows<'a> = Box<dyn Iterator<Item = DataRow<'a>> + 'a>;

impl Scores {
    /// The session's rows in a table. A running trial has its rows in moves.csv, but no row yet in
    /// trials.csv.
    pub fn rows<'a>(&'a self, table: DataTable, layout: &'a Layout) -> Rows<'a> {
        self.rows_from(0, table, layout)
    }

    /// The session's rows in a table, beginning at the index `first`. The earlier rows are not
    /// computed.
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
                row.extend(study_cells(&layout.tags, &trial.study_values));
                row
            })
        }))
    }

    fn trial_row<'a>(&'a self, trial: &'a TrialScore, layout: &Layout) -> DataRow<'a> {
        let mut row = self.context(trial);
        row.extend(cells(trials::COLUMNS, trial));
        row.extend(cells(summary::SUPERSEDED, self));
        row.extend(study_cells(&layout.tags, &trial.study_values));
        row.extend(study_cells(&layout.trial_answers, &trial.study_values));
        row
    }

    fn summary_row(&self, layout: &Layout) -> DataRow<'_> {
        let mut row = DataRow::new();
        row.extend(cells(summary::IDENTITY, self));
        row.extend(cells(summary::COLUMNS, self));
        row.extend(cells(summary::SUPERSEDED, self));
        let minima = layout.count_minima.iter();
        row.extend(minima.map(|&minimum| self.count_accuracy_at(minimum).into()));
        row.extend(study_cells(&layout.links, &self.study_values));
        row.extend(study_cells(&layout.answers, &self.study_values));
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

fn study_cells<'a>(
    columns: &[StudyColumn],
    values: &'a StudyValues,
) -> impl Iterator<Item = Cell<'a>> {
    columns.iter().map(move |column| column.cell(values))
}
