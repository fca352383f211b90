//! The three tables, and the rows that a session has in each.

use super::column::Column;
use super::{Cell, Layout, MoveScore, Scores, TrialScore, moves, summary, trials};
use crate::keyword::keyword_enum;
use crate::protocol::Question;
use crate::session::event::Event;

keyword_enum! {
    /// A table of scores, with a row for each attempt, each trial or each session.
    DataTable { Moves, Trials, Summary }
}

impl DataTable {
    pub const ALL: [DataTable; 3] = [DataTable::Moves, DataTable::Trials, DataTable::Summary];

    /// The table in which an event makes a row.
    pub fn of(event: &Event) -> Option<DataTable> {
        match event {
            Event::Attempt(_) => Some(DataTable::Moves),
            Event::TrialEnd { .. } => Some(DataTable::Trials),
            Event::SessionEnd { .. } => Some(DataTable::Summary),
            _ => None,
        }
    }

    pub fn file_name(self) -> String {
        format!("{self}.csv")
    }
}

/// A table's cells, in the order of [`Layout::columns`].
pub type Row<'a> = Vec<Cell<'a>>;

impl Scores {
    /// A running trial has its rows in `moves`, but none yet in `trials`.
    pub fn rows<'a>(
        &'a self,
        table: DataTable,
        layout: &'a Layout,
    ) -> Box<dyn Iterator<Item = Row<'a>> + 'a> {
        match table {
            DataTable::Moves => {
                Box::new(self.trials.iter().flat_map(|trial| self.move_rows(trial)))
            }
            DataTable::Trials => {
                let ended = self.trials.iter().filter(|trial| !trial.is_running());
                Box::new(ended.map(|trial| self.trial_row(trial)))
            }
            DataTable::Summary => Box::new(std::iter::once(self.summary_row(layout))),
        }
    }

    /// The row of the latest trial, of its latest attempt, or of the session.
    pub fn last_row<'a>(&'a self, table: DataTable, layout: &Layout) -> Option<Row<'a>> {
        match table {
            DataTable::Moves => {
                let trial = self.trials.last()?;
                let scored = trial.attempts.last()?;
                Some(move_row(&self.context(trial), scored))
            }
            DataTable::Trials => self.trials.last().map(|trial| self.trial_row(trial)),
            DataTable::Summary => Some(self.summary_row(layout)),
        }
    }

    /// The cells that say which session and trial a row is from.
    fn context<'a>(&'a self, trial: &'a TrialScore) -> Row<'a> {
        cells(summary::IDENTITY, &self.header)
            .chain(cells(trials::CONTEXT, trial))
            .collect()
    }

    fn move_rows<'a>(&'a self, trial: &'a TrialScore) -> impl Iterator<Item = Row<'a>> {
        let context = self.context(trial);
        let attempts = trial.attempts.iter();
        attempts.map(move |scored| move_row(&context, scored))
    }

    fn trial_row<'a>(&'a self, trial: &'a TrialScore) -> Row<'a> {
        let mut row = self.context(trial);
        row.extend(cells(trials::COLUMNS, trial));
        row
    }

    fn summary_row(&self, layout: &Layout) -> Row<'_> {
        let mut row = Row::new();
        row.extend(cells(summary::IDENTITY, &self.header));
        row.extend(cells(summary::COLUMNS, self));
        row.extend(cells(summary::LATER_COLUMNS, self));
        for question in layout.questions() {
            row.push(self.answer_to(question));
        }
        row
    }

    fn answer_to(&self, question: &Question) -> Cell<'_> {
        let Some(answer) = self.answers.get(&question.name) else {
            return Cell::Empty;
        };
        if question.is_numeric()
            && let Ok(number) = answer.parse()
        {
            return Cell::Number(number);
        }
        answer.as_str().into()
    }
}

fn move_row<'a>(context: &[Cell<'a>], scored: &'a MoveScore) -> Row<'a> {
    let measures = cells(moves::COLUMNS, scored);
    context.iter().cloned().chain(measures).collect()
}

fn cells<'a, Source>(
    columns: &[Column<Source>],
    source: &'a Source,
) -> impl Iterator<Item = Cell<'a>> {
    columns.iter().map(move |column| (column.cell)(source))
}
