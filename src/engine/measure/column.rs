//! A column is stated once: its name, type, definition and value. Tables, codebook and docs all
//! come from that.

use std::borrow::Cow;

use super::Cell;

/// What kind of value a column holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnType {
    Text,
    /// One of these words.
    Category(&'static [&'static str]),
    Integer,
    /// 0 or 1.
    Flag,
    Number,
    Milliseconds,
    Timestamp,
}

/// A column whose value is computed from a `Source`, such as a trial. [`columns!`] declares them.
pub struct Column<Source> {
    pub name: &'static str,
    pub kind: ColumnType,
    pub definition: &'static str,
    pub cell: for<'a> fn(&'a Source) -> Cell<'a>,
}

impl<Source> Column<Source> {
    pub fn info(&self) -> ColumnInfo {
        ColumnInfo::new(self.name, self.kind, self.definition)
    }
}

/// Declares a list of [`Column`]s, after a name for what their values are computed from:
///
/// ```text
/// columns! { score =>
///     /// Legal moves.
///     moves: Integer = score.trial.moves;
/// }
/// ```
///
/// The type is a [`ColumnType`], and the value is anything that converts to a [`Cell`]. The doc
/// comment is published: its lines, joined by spaces, are the column's definition in the codebook.
macro_rules! columns {
    (
        $source:ident =>
        $(
            $(#[doc = $line:literal])+
            $name:ident: $kind:ident $(($words:expr))? = $value:expr;
        )*
    ) => {
        &[$(
            $crate::engine::measure::column::Column {
                name: stringify!($name),
                kind: $crate::engine::measure::ColumnType::$kind $(($words))?,
                // Each line begins with the space that follows its slashes.
                definition: concat!($($line),+).trim_ascii_start(),
                cell: |$source| $value.into(),
            }
        ),*]
    };
}

pub(super) use columns;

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
