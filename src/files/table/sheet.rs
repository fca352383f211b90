//! Rows as a file holds them, before their columns have names.

use std::borrow::Cow;
use std::fmt;

use super::Cell;
use crate::base::text;

/// Excel's last column, XFD, counted from 0.
const LAST_COLUMN: usize = 16_383;

/// What to do about formulas that have no result.
pub const RECALCULATE: &str = "open the workbook in a spreadsheet, recalculate it and save it";

/// Where a cell is. It prints as a spreadsheet labels it: "row 2, column B".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// From 1.
    pub row: usize,
    /// From 0.
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let column = self.column.min(LAST_COLUMN) as u16;
        let letters = rust_xlsxwriter::column_number_to_name(column);
        write!(f, "row {}, column {letters}", self.row)
    }
}

/// What a filled cell holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Value(Cell),
    /// A workbook's time of day or duration, which only a column of times takes.
    Time(String),
    /// This is a fault only in a column that is used.
    Unusable(Unusable),
}

/// What a workbook's cell may hold in place of a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("a formula with no stored value: {RECALCULATE}")]
    UncalculatedFormula,
    #[error("the error {0}")]
    FormulaError(calamine::CellErrorType),
    /// No column takes a date, and its serial number would pass for a value.
    #[error("a date or a time: format the cell as text or as a number, and type it again")]
    DateOrTime,
}

impl Content {
    /// `None` if it is blank.
    pub fn from_text(text: &str) -> Option<Content> {
        match text::trim(text) {
            "" => None,
            text => Some(Content::Value(Cell::from_text(text))),
        }
    }

    /// The value's text, or a description of what stands in its place.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Content::Value(cell) => Cow::Borrowed(&cell.text),
            Content::Time(text) => Cow::Borrowed(text),
            Content::Unusable(content) => Cow::Owned(content.to_string()),
        }
    }

    /// `None` if it is neither a number nor a code.
    fn shape(&self) -> Option<Shape> {
        let text = self.text();
        let has_digit = text.bytes().any(|byte| byte.is_ascii_digit());
        let is_digit_or_mark = |byte: u8| matches!(byte, b'0'..=b'9' | b'.' | b',');
        if has_digit && text.bytes().all(is_digit_or_mark) {
            Some(Shape::Number)
        } else if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            Some(Shape::Code)
        } else {
            None
        }
    }
}

/// What kind of value a cell holds, as far as can be told without its column.
#[derive(PartialEq)]
enum Shape {
    Number,
    /// Such as `AAB` or `p01`.
    Code,
}

/// A filled cell whose column has no name yet.
#[derive(Clone, Debug, PartialEq)]
pub struct RawCell {
    /// From 0.
    pub column: usize,
    pub content: Content,
}

/// The filled cells of one row, from left to right.
#[derive(Clone, Debug, PartialEq)]
pub struct RawRow {
    /// As a spreadsheet shows it, from 1.
    pub number: usize,
    pub cells: Vec<RawCell>,
}

impl RawRow {
    pub fn place_of(&self, cell: &RawCell) -> Place {
        Place {
            row: self.number,
            column: cell.column,
        }
    }

    /// What that column holds, unless it is empty.
    pub fn content(&self, column: usize) -> Option<&Content> {
        let index = self.search(column).ok()?;
        Some(&self.cells[index].content)
    }

    pub fn fill_if_empty(&mut self, column: usize, content: &Content) {
        if let Err(index) = self.search(column) {
            let content = content.clone();
            self.cells.insert(index, RawCell { column, content });
        }
    }

    /// In how many columns both rows have a number, or both have a code.
    pub fn likeness(&self, other: &RawRow) -> usize {
        let is_alike = |cell: &RawCell| {
            let own_shape = cell.content.shape();
            let other_shape = other.content(cell.column).and_then(Content::shape);
            own_shape.is_some() && own_shape == other_shape
        };
        self.cells.iter().filter(|cell| is_alike(cell)).count()
    }

    /// The index of that column's cell, or else the index at which it would stand.
    fn search(&self, column: usize) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&column, |cell| cell.column)
    }
}
