//! Which columns each table has, and the codebook that describes them.

use std::collections::BTreeSet;

use super::column::{Column, ColumnInfo, ColumnType, DataTable};
use super::{moves, summary, trials};
use crate::protocol::{Form, Question};
use crate::table::write::{self, BOM};

pub const FILE: &str = "codebook.csv";
pub const HEADER: [&str; 6] = ["table", "column", "type", "unit", "values", "definition"];

/// The columns of the tables. The summary ends in a column for each question.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    questions: Vec<Question>,
}

impl Layout {
    pub fn new(questions: &[Question]) -> Layout {
        Layout {
            questions: questions.to_vec(),
        }
    }

    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    /// Makes room for another session's answers. A name that is a number in one and text in another is text.
    pub fn widen(&mut self, questions: &[Question]) {
        for question in questions {
            match self
                .questions
                .iter_mut()
                .find(|known| known.name == question.name)
            {
                Some(known) if known.form == question.form => {}
                Some(known) if known.is_numeric() && question.is_numeric() => {
                    known.form = Form::Number {
                        min: None,
                        max: None,
                    }
                }
                Some(known) => known.form = Form::Text,
                None => self.questions.push(question.clone()),
            }
        }
    }

    pub fn columns(&self, table: DataTable) -> Vec<ColumnInfo> {
        match table {
            DataTable::Moves => [
                about(summary::IDENTITY),
                about(trials::CONTEXT),
                about(moves::COLUMNS),
            ]
            .concat(),
            DataTable::Trials => [
                about(summary::IDENTITY),
                about(trials::CONTEXT),
                about(trials::COLUMNS),
            ]
            .concat(),
            DataTable::Summary => self.summary_columns(),
        }
    }

    /// Names are given out in the order in which they were released, so that no column is ever renamed.
    fn summary_columns(&self) -> Vec<ColumnInfo> {
        let original = [about(summary::IDENTITY), about(summary::COLUMNS)].concat();
        let mut taken: BTreeSet<String> = original
            .iter()
            .map(|column| column.name.to_string())
            .collect();
        let mut name_apart = |mut column: ColumnInfo, prefix: &str| {
            while !taken.insert(column.name.to_string()) {
                column.name.to_mut().insert_str(0, prefix);
            }
            column
        };
        let answers = self.questions.iter().map(answer_column);
        let answers: Vec<ColumnInfo> = answers.map(|column| name_apart(column, "field_")).collect();
        let later = about(summary::LATER_COLUMNS).into_iter();
        let later: Vec<ColumnInfo> = later.map(|column| name_apart(column, "hanoi_")).collect();
        [original, later, answers].concat()
    }

    pub fn names(&self, table: DataTable) -> Vec<String> {
        self.columns(table)
            .into_iter()
            .map(|column| column.name.into_owned())
            .collect()
    }

    /// The rows under `HEADER`. `events` describes the log, for a codebook that lies beside one.
    pub fn codebook(&self, events: &[ColumnInfo]) -> Vec<[String; 6]> {
        let tables = DataTable::ALL
            .into_iter()
            .map(|table| (table.into(), self.columns(table)));
        let entries =
            tables
                .chain([("events", events.to_vec())])
                .flat_map(|(table, columns): (&str, _)| {
                    columns.into_iter().map(move |about| {
                        [
                            table,
                            &about.name,
                            about.type_name(),
                            about.unit(),
                            &about.values().join(" | "),
                            &about.definition,
                        ]
                        .map(String::from)
                    })
                });
        entries.collect()
    }
}

fn about<Row>(columns: &[Column<Row>]) -> Vec<ColumnInfo> {
    columns.iter().map(Column::about).collect()
}

fn answer_column(question: &Question) -> ColumnInfo {
    let ends = match &question.form {
        Form::Rating {
            least,
            most,
            labels: Some([low, high]),
        } => {
            format!(" ({least}: {low}; {most}: {high})")
        }
        _ => String::new(),
    };
    ColumnInfo {
        name: question.name.clone().into(),
        kind: if question.is_numeric() {
            ColumnType::Number
        } else {
            ColumnType::Text
        },
        definition: format!("The answer to: {}{ends}", question.prompt).into(),
        options: question.options(),
    }
}

pub fn csv(entries: &[[String; 6]], delimiter: u8) -> Vec<u8> {
    let rows = entries
        .iter()
        .map(|entry| entry.each_ref().map(|text| write::guard(text).into_owned()));
    [
        BOM,
        &write::delimited(
            delimiter,
            [HEADER.map(String::from)].into_iter().chain(rows),
        ),
    ]
    .concat()
}
