//! How a codebook describes a column, whether it is a column of the log or of a table of scores.

use std::borrow::Cow;

/// What kind of value a column holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnType {
    Text,
    /// A word from this fixed list.
    Category(&'static [&'static str]),
    Integer,
    /// A yes or no, written as 1 or 0.
    Flag,
    Number,
    Milliseconds,
    Timestamp,
}

/// A column's entry in the codebook.
#[derive(Clone, Debug, PartialEq)]
pub struct ColumnInfo {
    pub name: Cow<'static, str>,
    pub kind: ColumnType,
    pub definition: Cow<'static, str>,
    /// The possible answers to a question.
    pub options: Vec<String>,
}

impl ColumnInfo {
    pub fn new(name: &'static str, kind: ColumnType, definition: &'static str) -> ColumnInfo {
        ColumnInfo {
            name: name.into(),
            kind,
            definition: definition.into(),
            options: vec![],
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self.kind {
            ColumnType::Text => "text",
            ColumnType::Category(_) => "category",
            ColumnType::Integer => "integer",
            ColumnType::Flag => "flag",
            ColumnType::Number | ColumnType::Milliseconds => "number",
            ColumnType::Timestamp => "timestamp",
        }
    }

    pub fn unit(&self) -> &'static str {
        if self.kind == ColumnType::Milliseconds {
            "ms"
        } else {
            ""
        }
    }

    /// The values that the column can hold, where they can be listed.
    pub fn values(&self) -> Vec<&str> {
        match self.kind {
            ColumnType::Category(values) => values.to_vec(),
            ColumnType::Flag => vec!["0", "1"],
            _ => self.options.iter().map(String::as_str).collect(),
        }
    }
}
