//! A column is stated once: its name, type, definition and value. Tables, codebook and docs all come from that.

use std::borrow::Cow;
use std::fmt::Write;

use crate::keyword::keyword_enum;
use crate::puzzle::State;
use crate::session::event::Event;
use crate::table::write::guard;
use crate::time::{Micros, Timestamp, rfc3339};

keyword_enum! { DataTable { Moves, Trials, Summary } }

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnType {
    Text,
    Category(&'static [&'static str]),
    Integer,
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

pub struct Column<Row> {
    pub name: &'static str,
    pub kind: ColumnType,
    pub definition: &'static str,
    pub cell: for<'a> fn(&'a Row) -> Cell<'a>,
}

/// `name: ColumnType = value, "definition";` for each column.
macro_rules! columns {
    ($row:ident => $($name:ident: $kind:expr, $value:expr, $definition:literal;)*) => {
        &[$(Column { name: stringify!($name), kind: $kind, definition: $definition, cell: |$row| $value.into() }),*]
    };
}

pub(super) use columns;

impl<Row> Column<Row> {
    pub fn about(&self) -> ColumnInfo {
        ColumnInfo::new(self.name, self.kind, self.definition)
    }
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

    pub fn values(&self) -> Vec<&str> {
        match self.kind {
            ColumnType::Category(values) => values.to_vec(),
            ColumnType::Flag => vec!["0", "1"],
            _ => self.options.iter().map(String::as_str).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    /// What is undefined is never zero.
    Empty,
    Text(Cow<'a, str>),
    State(State),
    Integer(i64),
    Number(f64),
    Time(Micros),
    Timestamp(Timestamp),
}

impl Cell<'_> {
    /// A word of one of our enums.
    pub fn word(word: Option<impl Into<&'static str>>) -> Cell<'static> {
        word.map(Into::into).into()
    }

    /// Appends the cell as CSV holds it.
    pub fn write(&self, out: &mut String) {
        let _ = match self {
            Cell::Empty => Ok(()),
            Cell::Text(text) => out.write_str(&guard(text)),
            Cell::State(state) => write!(out, "{state}"),
            Cell::Integer(number) => write!(out, "{number}"),
            Cell::Number(number) => write!(out, "{number}"),
            Cell::Time(time) => write!(out, "{time}"),
            Cell::Timestamp(timestamp) => out.write_str(&rfc3339(*timestamp)),
        };
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Cell::Integer(number) => Some(number as f64),
            Cell::Number(number) => Some(number),
            Cell::Time(time) => Some(time.as_ms()),
            _ => None,
        }
    }
}

macro_rules! cell_from {
    ($($type:ty: $value:ident => $cell:expr,)*) => {
        $(impl<'a> From<$type> for Cell<'a> {
            fn from($value: $type) -> Cell<'a> {
                $cell
            }
        })*
    };
}

cell_from! {
    &'a str: text => if text.is_empty() { Cell::Empty } else { Cell::Text(text.into()) },
    String: text => Cell::Text(text.into()),
    State: state => Cell::State(state),
    bool: flag => Cell::Integer(flag.into()),
    u8: number => Cell::Integer(number.into()),
    u32: number => Cell::Integer(number.into()),
    u64: number => Cell::Integer(number as i64),
    usize: number => Cell::Integer(number as i64),
    f64: ratio => Cell::Number((ratio * 1e6).round() / 1e6),
    Micros: time => Cell::Time(time),
    Timestamp: timestamp => Cell::Timestamp(timestamp),
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Cell<'a> {
        value.map_or(Cell::Empty, Into::into)
    }
}

pub fn ratio(part: impl Into<f64>, whole: impl Into<f64>) -> Option<f64> {
    Some(part.into() / whole.into()).filter(|ratio| ratio.is_finite())
}
