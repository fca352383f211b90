//! Turns a workbook's stored cells into rows of text, as a spreadsheet would show them.

use calamine::{Data, Dimensions};

use super::format::{as_shown, time_as_shown};
use crate::files::table::sheet::{CellContent, CellPlace, RawCell, RawRow, Unusable};
use crate::files::table::{Error, TableCell};

/// A cell as the workbook's file stores it.
pub struct StoredCell<'a> {
    pub place: CellPlace,
    pub value: &'a Data,
    /// The code of the cell's number format, or an empty string if the format is not known.
    pub format: &'a str,
    pub has_formula: bool,
}

impl StoredCell<'_> {
    /// Whether the cell holds 0 or nothing. Programs that write formulas without calculating them
    /// store one of these as the result.
    pub fn holds_placeholder(&self) -> bool {
        matches!(self.value, Data::Empty | Data::Float(0.0)) || *self.value == ""
    }

    /// Converts the stored value to a cell's content. Returns `None` if the cell is blank.
    fn content(&self) -> Option<CellContent> {
        let content = match self.value {
            Data::Empty if self.has_formula => CellContent::Unusable(Unusable::UncalculatedFormula),
            Data::Empty => return None,
            Data::String(text) => CellContent::from_text(text)?,
            Data::Int(whole) => self.number(*whole as f64),
            Data::Float(number) => self.number(*number),
            Data::Bool(flag) => CellContent::Value(TableCell::from_text(&flag.to_string())),
            Data::Error(error) => CellContent::Unusable(Unusable::FormulaError(error.clone())),
            Data::DateTime(time) if (0.0..1.0).contains(&time.as_f64()) => {
                CellContent::Time(time_as_shown(time.as_f64(), self.format))
            }
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
                CellContent::Unusable(Unusable::DateOrTime)
            }
        };
        Some(content)
    }

    fn number(&self, number: f64) -> CellContent {
        CellContent::Value(TableCell {
            text: as_shown(number, self.format),
            stored: Some(number),
        })
    }
}

/// Converts a position from calamine, which counts both rows and columns from 0.
pub fn place_at((row, column): (u32, u32)) -> CellPlace {
    CellPlace {
        row: row as usize + 1,
        column: column as usize,
    }
}

/// Gathers a sheet's filled cells into rows, and counts their number and size.
pub struct FilledRows {
    max_bytes: u64,
    rows: Vec<RawRow>,
    cell_count: usize,
    /// The size that the cells would have as CSV, which is their text and one separator each.
    byte_count: u64,
}

impl FilledRows {
    pub fn new(max_bytes: u64) -> FilledRows {
        FilledRows {
            max_bytes,
            rows: Vec::new(),
            cell_count: 0,
            byte_count: 0,
        }
    }

    /// Adds a cell, unless it is blank. Cells must be added row by row, from left to right.
    pub fn add(&mut self, stored: &StoredCell) -> Result<(), Error> {
        let Some(content) = stored.content() else {
            return Ok(());
        };
        self.cell_count += 1;
        self.byte_count += content.text().len() as u64 + 1;
        if self.byte_count > self.max_bytes {
            let max_bytes = self.max_bytes;
            return Err(Error::SheetTooLarge { max_bytes });
        }
        let cell = RawCell {
            column: stored.place.column,
            content,
        };
        match self.rows.last_mut() {
            Some(row) if row.number == stored.place.row => row.cells.push(cell),
            _ => self.rows.push(RawRow {
                number: stored.place.row,
                cells: vec![cell],
            }),
        }
        Ok(())
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    pub fn into_vec(self) -> Vec<RawRow> {
        self.rows
    }
}

/// Copies a merged cell's value into each row that the cell spans. A workbook stores the value in
/// the first row only.
pub fn fill_down(rows: &mut [RawRow], area: Dimensions) {
    let start = place_at(area.start);
    let end = place_at(area.end);
    let rows_above = rows.partition_point(|row| row.number < start.row);
    let Some((top, below)) = rows[rows_above..].split_first_mut() else {
        return;
    };
    if top.number != start.row {
        return;
    }
    let Some(content) = top.content(start.column) else {
        return;
    };
    for row in below.iter_mut().take_while(|row| row.number <= end.row) {
        row.fill_if_empty(start.column, content);
    }
}
