//! Which columns each table has, and the codebook that describes them.

use std::collections::BTreeSet;

use super::column::{Column, ColumnInfo, ColumnType};
use super::{DataTable, moves, summary, trials};
use crate::protocol::{Form, Question};
use crate::table::write::{self, BOM};

pub const FILE: &str = "codebook.csv";
pub const HEADER: [&str; 6] = ["table", "column", "type", "unit", "values", "definition"];

/// A row of the codebook, under [`HEADER`].
pub type Entry = [String; 6];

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

    /// Makes room for another session's answers.
    pub fn widen(&mut self, questions: &[Question]) {
        for question in questions {
            let has_same_name = |known: &&mut Question| known.name == question.name;
            match self.questions.iter_mut().find(has_same_name) {
                Some(known) => widen_form(known, question),
                None => self.questions.push(question.clone()),
            }
        }
    }

    pub fn columns(&self, table: DataTable) -> Vec<ColumnInfo> {
        let mut columns = describe(summary::IDENTITY);
        match table {
            DataTable::Moves => {
                columns.extend(describe(trials::CONTEXT));
                columns.extend(describe(moves::COLUMNS));
            }
            DataTable::Trials => {
                columns.extend(describe(trials::CONTEXT));
                columns.extend(describe(trials::COLUMNS));
            }
            DataTable::Summary => {
                columns.extend(describe(summary::COLUMNS));
                columns.extend(self.later_and_answer_columns(&columns));
            }
        }
        columns
    }

    /// Names are given out in the order in which they were released, so that no column is ever
    /// renamed: first the original columns, then the answers, and then the later columns.
    fn later_and_answer_columns(&self, original: &[ColumnInfo]) -> Vec<ColumnInfo> {
        let mut taken: BTreeSet<String> = original
            .iter()
            .map(|column| column.name.to_string())
            .collect();
        let mut answers: Vec<ColumnInfo> = self.questions.iter().map(answer_column).collect();
        let mut later = describe(summary::LATER_COLUMNS);
        make_names_unique(&mut answers, "field_", &mut taken);
        make_names_unique(&mut later, "hanoi_", &mut taken);
        [later, answers].concat()
    }

    pub fn names(&self, table: DataTable) -> Vec<String> {
        self.columns(table)
            .into_iter()
            .map(|column| column.name.into_owned())
            .collect()
    }

    /// `events` describes the log, for a codebook that lies beside one.
    pub fn codebook(&self, events: &[ColumnInfo]) -> Vec<Entry> {
        let mut entries = Vec::new();
        for table in DataTable::ALL {
            for column in self.columns(table) {
                entries.push(entry(table.into(), &column));
            }
        }
        for column in events {
            entries.push(entry("events", column));
        }
        entries
    }
}

/// Gives `known` a form that holds the answers to both. A name that is a number in one session and
/// text in another is text.
fn widen_form(known: &mut Question, other: &Question) {
    if known.form == other.form {
        return;
    }
    known.form = if known.is_numeric() && other.is_numeric() {
        Form::Number {
            min: None,
            max: None,
        }
    } else {
        Form::Text
    };
}

fn describe<Source>(columns: &[Column<Source>]) -> Vec<ColumnInfo> {
    columns.iter().map(Column::info).collect()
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

fn answer_column(question: &Question) -> ColumnInfo {
    let anchors = match &question.form {
        Form::Rating {
            least,
            most,
            labels: Some([low, high]),
        } => format!(" ({least}: {low}; {most}: {high})"),
        _ => String::new(),
    };
    let kind = if question.is_numeric() {
        ColumnType::Number
    } else {
        ColumnType::Text
    };
    ColumnInfo {
        name: question.name.clone().into(),
        kind,
        definition: format!("The answer to: {}{anchors}", question.prompt).into(),
        options: question.options(),
    }
}

fn entry(table: &str, column: &ColumnInfo) -> Entry {
    [
        table.to_owned(),
        column.name.to_string(),
        column.type_name().to_owned(),
        column.unit().to_owned(),
        column.values().join(" | "),
        column.definition.to_string(),
    ]
}

/// The contents of [`FILE`].
pub fn csv(entries: &[Entry], delimiter: u8) -> Vec<u8> {
    let mut rows = vec![HEADER.map(String::from)];
    for entry in entries {
        rows.push(entry.each_ref().map(|text| write::guard(text).into_owned()));
    }
    [BOM, &write::delimited(delimiter, rows)].concat()
}
