//! Makes the rows that a session has in each table.

use super::column::Column;
use super::study_column::{StudyColumn, StudyValues};
use super::tracing::pointer::{self, PointerRow};
use super::tracing::regions;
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
            DataTable::Regions => {
                self.rows_within_trials(first, layout, regions::COLUMNS, |trial| {
                    &trial.trace.regions
                })
            }
            DataTable::Pointer => Box::new(self.pointer_rows(first).map(move |row| {
                let own = cells(layout, pointer::COLUMNS, &row)
                    .map(|cell| -> Cell<'a> { cell.into_owned() });
                cells(layout, summary::WHO, self)
                    .chain(own)
                    .chain(cells(layout, summary::SESSION, self))
                    .collect()
            })),
            DataTable::Trials => {
                let ended = self
                    .trials
                    .iter()
                    .skip(first)
                    .filter(|trial| !trial.is_running());
                Box::new(ended.map(|trial| self.trial_row(trial, layout)))
            }
            DataTable::Summary => Box::new(std::iter::once(self.summary_row(layout)).skip(first)),
            DataTable::Answers => self.plain_rows(layout, answers::COLUMNS, &self.answers[first..]),
            DataTable::Pages => self.plain_rows(layout, pages::COLUMNS, &self.pages[first..]),
        }
    }

    pub(super) fn pointer_rows(&self, first: usize) -> impl Iterator<Item = PointerRow> {
        let stretches = self.trials.iter().flat_map(|trial| {
            let number = trial.shown().number;
            trial.trace.stretches.iter().map(move |own| (number, own))
        });
        let mut to_skip = first;
        let due = stretches.filter_map(move |(number, stretch)| {
            let skipped = to_skip.min(stretch.row_count());
            to_skip -= skipped;
            (skipped < stretch.row_count()).then(|| stretch.rows(number).skip(skipped))
        });
        due.flatten()
    }

    /// The cells that come before and after a table's own in each row of a trial.
    fn frame<'a>(&'a self, trial: &'a TrialScore, layout: &'a Layout) -> [DataRow<'a>; 2] {
        let before = cells(layout, summary::WHO, self).chain(cells(layout, trials::WHICH, trial));
        let after = cells(layout, trials::CONTEXT, trial)
            .chain(cells(layout, summary::SESSION, self))
            .chain(study_cells(&layout.tags, &trial.study_values));
        [before.collect(), after.collect()]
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
            let [before, after] = if sources.is_empty() {
                Default::default()
            } else {
                self.frame(trial, layout)
            };
            sources.iter().map(move |source| {
                let mut row = DataRow::with_capacity(before.len() + columns.len() + after.len());
                row.extend_from_slice(&before);
                row.extend(cells(layout, columns, source));
                row.extend_from_slice(&after);
                row
            })
        }))
    }

    fn trial_row<'a>(&'a self, trial: &'a TrialScore, layout: &'a Layout) -> DataRow<'a> {
        let [mut row, after] = self.frame(trial, layout);
        row.extend(cells(layout, trials::COLUMNS, trial));
        row.extend(after);
        row.extend(study_cells(&layout.trial_answers, &trial.study_values));
        row
    }

    fn summary_row<'a>(&'a self, layout: &'a Layout) -> DataRow<'a> {
        let mut row = self.plain_row(layout, summary::COLUMNS, self);
        let minima = layout.count_minima.iter();
        row.extend(minima.map(|&minimum| self.count_accuracy_at(minimum).into()));
        row.extend(study_cells(&layout.links, &self.study_values));
        row.extend(study_cells(&layout.answers, &self.study_values));
        row
    }

    fn plain_rows<'a, Source>(
        &'a self,
        layout: &'a Layout,
        columns: &'a [Column<Source>],
        sources: &'a [Source],
    ) -> Rows<'a> {
        Box::new(
            sources
                .iter()
                .map(|source| self.plain_row(layout, columns, source)),
        )
    }

    /// A row that belongs to no trial.
    fn plain_row<'a, Source>(
        &'a self,
        layout: &'a Layout,
        columns: &'a [Column<Source>],
        source: &'a Source,
    ) -> DataRow<'a> {
        cells(layout, summary::WHO, self)
            .chain(cells(layout, columns, source))
            .chain(cells(layout, summary::SESSION, self))
            .collect()
    }
}

pub(super) fn cells<'a, Source>(
    layout: &'a Layout,
    columns: &'a [Column<Source>],
    source: &'a Source,
) -> impl Iterator<Item = Cell<'a>> {
    layout
        .written(columns)
        .map(move |column| (column.cell)(source))
}

fn study_cells<'a>(
    columns: &[StudyColumn],
    values: &'a StudyValues,
) -> impl Iterator<Item = Cell<'a>> {
    columns.iter().map(move |column| column.cell(values))
}
