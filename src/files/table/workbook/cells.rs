//! The cells of a workbook's sheet, as the person who made it sees them.

use calamine::{Data, Dimensions};

use super::format::{as_shown, time_as_shown};
use crate::files::table::sheet::{Content, Place, RawCell, RawRow, Unusable};
use crate::files::table::{Cell, Error};

/// A cell as the file has it.
pub struct StoredCell<'a> {
    pub place: Place,
    pub value: &'a Data,
    /// The code of its number format, which is empty if it is not known.
    pub format: &'a str,
    pub has_formula: bool,
}

impl StoredCell<'_> {
    /// Whether it holds what programs store that write formulas without calculating them.
    pub fn holds_placeholder(&self) -> bool {
        matches!(self.value, Data::Empty | Data::Float(0.0)) || *self.value == ""
    }

    /// `None` if it is blank.
    fn content(&self) -> Option<Content> {
        let content = match self.value {
            Data::Empty if self.has_formula => Content::Unusable(Unusable::UncalculatedFormula),
            Data::Empty => return None,
            Data::String(text) => Content::from_text(text)?,
            Data::Int(whole) => self.number(*whole as f64),
            Data::Float(number) => self.number(*number),
            Data::Bool(flag) => Content::Value(Cell::from_text(&flag.to_string())),
            Data::Error(error) => Content::Unusable(Unusable::FormulaError(error.clone())),
            Data::DateTime(time) if (0.0..1.0).contains(&time.as_f64()) => {
                Content::Time(time_as_shown(time.as_f64(), self.format))
            }
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
                Content::Unusable(Unusable::DateOrTime)
            }
        };
        Some(content)
    }

    fn number(&self, number: f64) -> Content {
        Content::Value(Cell {
            text: as_shown(number, self.format),
            stored: Some(number),
        })
    }
}

/// The place at a position of the library's, which counts both rows and columns from 0.
pub fn place_at((row, column): (u32, u32)) -> Place {
    Place {
        row: row as usize + 1,
        column: column as usize,
    }
}

/// Filled cells gathered into rows, with how much they hold.
pub struct Rows {
    max_bytes: u64,
    rows: Vec<RawRow>,
    cell_count: usize,
    /// Each cell's text and a separator, as CSV would hold them.
    byte_count: u64,
}

impl Rows {
    pub fn new(max_bytes: u64) -> Rows {
        Rows {
            max_bytes,
            rows: Vec::new(),
            cell_count: 0,
            byte_count: 0,
        }
    }

    /// Cells must come in reading order. A blank one is passed over.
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

/// A cell that is merged downwards is stored in its first row only, and meant for them all.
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
