//! Rows and cells as they stand in a file, before their columns have names.

use std::borrow::Cow;
use std::fmt;

use super::TableCell;
use crate::base::text;

/// The advice for a workbook whose formulas have no stored results.
pub const RECALCULATE: &str = "open the workbook in a spreadsheet, recalculate it and save it";

/// The position of a cell, which is displayed as a spreadsheet labels it: "row 2, column B".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellPlace {
    /// The row's number, counted from 1.
    pub row: usize,
    /// The column's index, counted from 0.
    pub column: usize,
}

impl fmt::Display for CellPlace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "row {}, column {}",
            self.row,
            column_letters(self.column + 1)
        )
    }
}

/// Names a column as a spreadsheet does: column 1 is A, and column 27 is AA.
pub fn column_letters(number: usize) -> String {
    let Some(index) = number.checked_sub(1) else {
        return String::new();
    };
    format!(
        "{}{}",
        column_letters(index / 26),
        char::from(b'A' + (index % 26) as u8)
    )
}

/// What a filled cell holds.
#[derive(Clone, Debug, PartialEq)]
pub enum CellContent {
    Value(TableCell),
    /// A workbook's time of day or duration, which is accepted only in a column of times.
    Time(String),
    /// Content that cannot be read as a value. It is a fault only in a column that is read.
    Unusable(Unusable),
}

/// What a workbook's cell may hold in place of a value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("a formula with no stored value: {RECALCULATE}")]
    UncalculatedFormula,
    #[error("the error {0}")]
    FormulaError(calamine::CellErrorType),
    /// A date, or a time outside a column of times. It is refused because its serial number would
    /// be mistaken for a value.
    #[error("a date or a time: format the cell as text or as a number, and type it again")]
    DateOrTime,
}

impl CellContent {
    /// Makes a cell's content from its text. Returns `None` if the text is blank.
    pub fn from_text(text: &str) -> Option<CellContent> {
        match text::trim(text) {
            "" => None,
            text => Some(CellContent::Value(TableCell::from_text(text))),
        }
    }

    /// The cell's text, or a description of the content if it is unusable.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            CellContent::Value(cell) => Cow::Borrowed(&cell.text),
            CellContent::Time(text) => Cow::Borrowed(text),
            CellContent::Unusable(content) => Cow::Owned(content.to_string()),
        }
    }

    /// Whether the cell holds a number or a code. Returns `None` for any other text.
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

/// The kind of value in a cell, as far as that can be told without knowing its column.
#[derive(PartialEq)]
enum Shape {
    Number,
    /// A word made of ASCII letters and digits, such as `AAB` or `p01`.
    Code,
}

/// A filled cell whose column has no name yet.
#[derive(Clone, Debug, PartialEq)]
pub struct RawCell {
    /// The column's index, counted from 0.
    pub column: usize,
    pub content: CellContent,
}

/// The filled cells of one row, from left to right.
#[derive(Clone, Debug, PartialEq)]
pub struct RawRow {
    /// The row's number as a spreadsheet shows it, counted from 1.
    pub number: usize,
    pub cells: Vec<RawCell>,
}

impl RawRow {
    pub fn place_of(&self, cell: &RawCell) -> CellPlace {
        CellPlace {
            row: self.number,
            column: cell.column,
        }
    }

    /// The content of the row's cell in a column, or `None` if that cell is empty.
    pub fn content(&self, column: usize) -> Option<&CellContent> {
        let index = self.search(column).ok()?;
        Some(&self.cells[index].content)
    }

    pub fn fill_if_empty(&mut self, column: usize, content: &CellContent) {
        if let Err(index) = self.search(column) {
            let content = content.clone();
            self.cells.insert(index, RawCell { column, content });
        }
    }

    /// Counts the columns in which the two rows both hold a number, or both hold a code.
    pub fn count_alike_cells(&self, other: &RawRow) -> usize {
        let is_alike = |cell: &RawCell| {
            let own_shape = cell.content.shape();
            let other_shape = other.content(cell.column).and_then(CellContent::shape);
            own_shape.is_some() && own_shape == other_shape
        };
        self.cells.iter().filter(|cell| is_alike(cell)).count()
    }

    /// Finds the index in `cells` of a column's cell. If the cell is empty, the error holds the
    /// index at which it would be inserted.
    fn search(&self, column: usize) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&column, |cell| cell.column)
    }
}
