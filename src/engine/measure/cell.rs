//! One value in a table, and how it is written.

use std::borrow::Cow;
use std::fmt::Write;

use crate::base::csv_text::guard;
use crate::base::number::to_six_decimals;
use crate::base::time::{Micros, Timestamp, rfc3339};
use crate::engine::tower::State;

/// One value in a table. It keeps its type, so that each format can write it in its own way.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    /// A value that is undefined. It is written as an empty cell, and never as zero.
    Empty,
    Text(Cow<'a, str>),
    State(State),
    Integer(i64),
    Number(f64),
    Time(Micros),
    Timestamp(Timestamp),
}

impl Cell<'_> {
    /// The cell for a variant of one of the program's keyword enums.
    pub fn word(word: Option<impl Into<&'static str>>) -> Cell<'static> {
        word.map(Into::into).into()
    }

    pub fn into_owned(self) -> Cell<'static> {
        match self {
            Cell::Empty => Cell::Empty,
            Cell::Text(text) => Cell::Text(text.into_owned().into()),
            Cell::State(state) => Cell::State(state),
            Cell::Integer(number) => Cell::Integer(number),
            Cell::Number(number) => Cell::Number(number),
            Cell::Time(time) => Cell::Time(time),
            Cell::Timestamp(timestamp) => Cell::Timestamp(timestamp),
        }
    }

    /// Appends the cell's text, as it is written in a CSV file.
    pub fn write(&self, out: &mut String) {
        let written = match self {
            Cell::Empty => Ok(()),
            Cell::Text(text) => out.write_str(&guard(text)),
            Cell::State(state) => write!(out, "{state}"),
            Cell::Integer(number) => out.write_str(itoa::Buffer::new().format(*number)),
            Cell::Number(number) => write!(out, "{number}"),
            Cell::Time(time) => time.write_to(out),
            Cell::Timestamp(timestamp) => out.write_str(&rfc3339(*timestamp)),
        };
        written.expect("a string takes any text");
    }

    /// The cell's text, as it is written in a CSV file.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }

    /// The cell's value if it is numeric. A duration is given in milliseconds.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Cell::Integer(number) => Some(number as f64),
            Cell::Number(number) => Some(number),
            Cell::Time(time) => Some(time.as_ms()),
            _ => None,
        }
    }
}

/// Implements `From<Type> for Cell` for each `|value: Type| cell`.
macro_rules! cell_from {
    ($(|$value:ident: $type:ty| $cell:expr,)*) => {
        $(impl<'a> From<$type> for Cell<'a> {
            fn from($value: $type) -> Cell<'a> {
                $cell
            }
        })*
    };
}

cell_from! {
    |text: &'a str| if text.is_empty() { Cell::Empty } else { Cell::Text(text.into()) },
    |text: String| Cell::Text(text.into()),
    |state: State| Cell::State(state),
    |flag: bool| Cell::Integer(flag.into()),
    |number: u8| Cell::Integer(number.into()),
    |number: i16| Cell::Integer(number.into()),
    |number: u32| Cell::Integer(number.into()),
    |number: i64| Cell::Integer(number),
    |number: u64| Cell::Integer(number as i64),
    |number: usize| Cell::Integer(number as i64),
    |ratio: f64| Cell::Number(to_six_decimals(ratio)),
    |time: Micros| Cell::Time(time),
    |timestamp: Timestamp| Cell::Timestamp(timestamp),
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Cell<'a> {
        value.map_or(Cell::Empty, Into::into)
    }
}

/// Divides a part by a whole. `None` if the whole is zero.
pub fn ratio(part: impl Into<f64>, whole: impl Into<f64>) -> Option<f64> {
    let ratio = part.into() / whole.into();
    ratio.is_finite().then_some(ratio)
}
