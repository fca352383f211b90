//! Which tables a study has, and which columns each of them has.

mod deidentified;

use std::collections::BTreeSet;

use super::column::Column;
use super::own_column::{self, OwnColumn};
use super::{ColumnInfo, DataTable, answers, moves, pages, probes, summary, trials};
use crate::engine::plan::Question;
use crate::engine::session::event::Header;

/// Which tables there are, and the columns that a study adds at their ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub answers: Vec<OwnColumn>,
    pub trial_answers: Vec<OwnColumn>,
    pub(super) tags: Vec<OwnColumn>,
    /// Those of the counting trials, each of which has a column in the summary.
    pub(super) count_minima: BTreeSet<u32>,
    has_pages: bool,
    has_probes: bool,
    /// That changes some definitions, and no names.
    pub is_deidentified: bool,
}

impl Layout {
    pub fn of(header: &Header) -> Layout {
        let tags = header.tags.iter();
        Layout {
            answers: answer_columns(&header.questions),
            trial_answers: answer_columns(&header.trial_questions),
            tags: tags
                .map(|(tag, levels)| OwnColumn::of_tag(tag, levels))
                .collect(),
            has_pages: header.has_own_pages,
            has_probes: header.has_probes,
            count_minima: header.count_minima.clone(),
            is_deidentified: false,
        }
    }

    /// Makes room for other sessions.
    pub fn widen(&mut self, other: &Layout) {
        own_column::merge(&mut self.answers, &other.answers);
        own_column::merge(&mut self.trial_answers, &other.trial_answers);
        own_column::merge(&mut self.tags, &other.tags);
        self.has_pages |= other.has_pages;
        self.has_probes |= other.has_probes;
        self.count_minima.extend(&other.count_minima);
    }

    /// A study has answers, pages and probes only if it uses them.
    pub fn tables(&self) -> Vec<DataTable> {
        let mut tables = vec![DataTable::Moves, DataTable::Trials, DataTable::Summary];
        if !self.answers.is_empty() || !self.trial_answers.is_empty() {
            tables.push(DataTable::Answers);
        }
        if self.has_pages {
            tables.push(DataTable::Pages);
        }
        if self.has_probes {
            tables.push(DataTable::Probes);
        }
        tables
    }

    pub fn columns(&self, table: DataTable) -> Vec<ColumnInfo> {
        let mut columns = self.describe(summary::IDENTITY);
        if matches!(
            table,
            DataTable::Moves | DataTable::Trials | DataTable::Probes
        ) {
            columns.extend(self.describe(trials::CONTEXT));
        }
        columns.extend(match table {
            DataTable::Moves => self.describe(moves::COLUMNS),
            DataTable::Trials => self.describe(trials::COLUMNS),
            DataTable::Probes => self.describe(probes::COLUMNS),
            DataTable::Answers => self.describe(answers::COLUMNS),
            DataTable::Pages => self.describe(pages::COLUMNS),
            DataTable::Summary => self.describe(summary::COLUMNS),
        });
        let superseded = self.describe(summary::SUPERSEDED);
        let tags = self.describe_own(&self.tags);
        columns.extend(match table {
            DataTable::Moves | DataTable::Probes => [superseded, tags].concat(),
            DataTable::Trials => {
                [superseded, tags, self.describe_own(&self.trial_answers)].concat()
            }
            DataTable::Answers | DataTable::Pages => superseded,
            DataTable::Summary => self.later_and_answer_columns(&columns),
        });
        columns
    }

    /// Names are given out in the order in which they were released, so that no column is ever
    /// renamed: first the original columns, then the answers, and then the later columns.
    fn later_and_answer_columns(&self, original: &[ColumnInfo]) -> Vec<ColumnInfo> {
        let mut taken: BTreeSet<String> = original
            .iter()
            .map(|column| column.name.to_string())
            .collect();
        let mut answers = self.describe_own(&self.answers);
        let mut later = self.describe(summary::LATER_COLUMNS);
        later.extend(self.describe(summary::SUPERSEDED));
        later.extend(
            self.count_minima
                .iter()
                .copied()
                .map(summary::count_accuracy_column),
        );
        make_names_unique(&mut answers, "field_", &mut taken);
        make_names_unique(&mut later, "hanoi_", &mut taken);
        [later, answers].concat()
    }

    fn describe<Source>(&self, columns: &[Column<Source>]) -> Vec<ColumnInfo> {
        let mut described: Vec<ColumnInfo> = columns.iter().map(Column::info).collect();
        if self.is_deidentified {
            described.iter_mut().for_each(deidentified::redefine);
        }
        described
    }

    fn describe_own(&self, columns: &[OwnColumn]) -> Vec<ColumnInfo> {
        let describe = |column: &OwnColumn| {
            let mut info = column.info();
            if self.withholds(column) {
                info.definition = deidentified::EMPTIED.into();
            }
            info
        };
        columns.iter().map(describe).collect()
    }

    pub fn names(&self, table: DataTable) -> Vec<String> {
        self.columns(table)
            .into_iter()
            .map(|column| column.name.into_owned())
            .collect()
    }
}

fn answer_columns(questions: &[Question]) -> Vec<OwnColumn> {
    let mut columns = Vec::new();
    for question in questions {
        own_column::merge(&mut columns, &answers::wide::columns(question));
    }
    columns
}

/// Puts `prefix` before each name until it is not among the `taken`, and then adds it to them.
fn make_names_unique(columns: &mut [ColumnInfo], prefix: &str, taken: &mut BTreeSet<String>) {
    for column in columns {
        while taken.contains(column.name.as_ref()) {
            column.name.to_mut().insert_str(0, prefix);
        }
        taken.insert(column.name.to_string());
    }
}
