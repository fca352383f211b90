//! The rows and cells of a table that has been read.

use crate::base::number::DecimalMark;

/// A filled cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// What was typed, or a workbook's number as its format shows it.
    pub text: String,
    /// A workbook's own number, which no decimal mark can confuse.
    pub stored: Option<f64>,
}

impl Cell {
    pub fn from_text(text: &str) -> Cell {
        Cell {
            text: text.to_owned(),
            stored: None,
        }
    }

    /// The workbook's own number, or else the text as it reads with this decimal mark.
    pub fn number(&self, mark: DecimalMark) -> Result<f64, String> {
        match self.stored {
            Some(number) => Ok(number),
            None => mark
                .parse(&self.text)
                .map_err(|why| why.describe(&self.text)),
        }
    }

    /// The text, with a point for any decimal comma. Nothing else is changed, so 007 stays as it is.
    pub fn with_decimal_point(&self, mark: DecimalMark) -> String {
        match self.number(mark) {
            Ok(number) if self.text.contains(',') => number.to_string(),
            _ => self.text.clone(),
        }
    }
}

/// A row under the header.
#[derive(Debug, PartialEq)]
pub struct Row {
    /// As a spreadsheet shows it, from 1.
    pub number: usize,
    /// The filled cells, by column name.
    pub cells: Vec<(&'static str, Cell)>,
    /// Those of the columns with the expected prefix, by the name that follows it.
    pub prefixed: Vec<(String, Cell)>,
}

impl Row {
    /// The cell in that column, unless it is empty.
    pub fn cell(&self, column: &str) -> Option<&Cell> {
        self.cells
            .iter()
            .find(|(name, _)| *name == column)
            .map(|(_, cell)| cell)
    }

    /// The text in that column, unless it is empty.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.cell(column).map(|cell| cell.text.as_str())
    }
}
