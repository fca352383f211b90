//! The rows and cells of a table that has been read.

use crate::base::number::DecimalMark;

/// A cell of a table that is not empty.
#[derive(Clone, Debug, PartialEq)]
pub struct TableCell {
    /// The text that was typed in the cell, or a workbook's number as its number format shows it.
    pub text: String,
    /// The cell's value, if a workbook stores it as a number. Such a value does not depend on a
    /// decimal mark.
    pub stored: Option<f64>,
}

impl TableCell {
    pub fn from_text(text: &str) -> TableCell {
        TableCell {
            text: text.to_owned(),
            stored: None,
        }
    }

    /// Returns the number that the workbook stores, or else parses the cell's text with the given
    /// decimal mark.
    pub fn number(&self, mark: DecimalMark) -> Result<f64, String> {
        match self.stored {
            Some(number) => Ok(number),
            None => mark
                .parse(&self.text)
                .map_err(|why| why.describe(&self.text)),
        }
    }

    /// Returns the cell's text with a decimal comma replaced by a point. Other text is unchanged,
    /// so 007 stays 007.
    pub fn with_decimal_point(&self, mark: DecimalMark) -> String {
        match self.number(mark) {
            Ok(number) if self.text.contains(',') => number.to_string(),
            _ => self.text.clone(),
        }
    }
}

/// A data row of a table, with its cells under their column names.
#[derive(Debug, PartialEq)]
pub struct TableRow {
    /// The row's number as a spreadsheet shows it, counted from 1.
    pub number: usize,
    /// The filled cells of the known columns, each with its column's name.
    pub cells: Vec<(&'static str, TableCell)>,
    /// The filled cells of the columns whose titles begin with the expected prefix, each with the
    /// name that follows the prefix.
    pub prefixed: Vec<(String, TableCell)>,
    /// The filled cells of the columns that the user has asked to keep, each with its title.
    pub kept: Vec<(String, TableCell)>,
}

impl TableRow {
    /// The row's cell in the named column, or `None` if that cell is empty.
    pub fn cell(&self, column: &str) -> Option<&TableCell> {
        self.cells
            .iter()
            .find(|(name, _)| *name == column)
            .map(|(_, cell)| cell)
    }

    /// The row's text in the named column, or `None` if that cell is empty.
    pub fn get(&self, column: &str) -> Option<&str> {
        self.cell(column).map(|cell| cell.text.as_str())
    }
}
