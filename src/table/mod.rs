//! Tables as people really save them, and CSV as we write it.

mod delimited;
mod error;
mod flag;
mod header;
mod number;
mod sheet;
pub mod text;
mod workbook;
pub mod write;

pub use error::Error;
pub use flag::parse_flag;
use header::{ColumnNames, TITLE_ROWS, find_header};
pub use number::{DecimalMark, Unreadable};
use sheet::RawRow;

const MEGABYTE: u64 = 1_000_000;

/// The largest table that is read.
pub const MAX_BYTES: u64 = 10 * MEGABYTE;

/// How many filled cells a table may have for each row that it may have.
const CELLS_PER_ROW: usize = 50;

/// How many known columns are named as examples, when no header is found.
const EXAMPLE_COLUMNS: usize = 3;

/// What a caller is looking for in a file.
pub struct Expected<'a> {
    /// Every column that the caller understands, the most typical first.
    pub known: &'a [&'static str],
    /// A sheet that names none of these is not the table.
    pub essential: &'a [&'static str],
    /// Known columns that may hold anything, and are not read.
    pub ignored: &'a [&'static str],
    /// Known columns whose numbers may have decimals. They show which decimal mark the table uses.
    pub decimal_columns: &'a [&'static str],
    /// A column whose title is this word and then any name, such as `tag_form`, is read too.
    pub prefix: Option<&'static str>,
    pub max_rows: usize,
}

impl Expected<'_> {
    /// Readers ask as they go, so that they stop early.
    fn check_size(&self, rows: usize, cells: usize) -> Result<(), Error> {
        if rows > self.max_rows + TITLE_ROWS {
            return Err(Error::TooManyRows {
                limit: self.max_rows,
            });
        }
        let max_cells = CELLS_PER_ROW * self.max_rows;
        if cells > max_cells {
            return Err(Error::TooManyCells { limit: max_cells });
        }
        Ok(())
    }
}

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

/// A file's rows under the names of their columns, however the file was saved.
#[derive(Debug)]
pub struct Table {
    /// The known columns that the header names.
    pub columns: Vec<&'static str>,
    /// A complaint, which a caller may raise, for each header that is not a known column.
    pub unknown: Vec<String>,
    pub rows: Vec<Row>,
    pub decimal_mark: DecimalMark,
    /// What was guessed or left out, which the user must be told.
    pub notes: Vec<String>,
    /// A number may be shown otherwise than it was read, as 007 for 7.
    pub lacks_formats: bool,
}

/// What the reader of one kind of file makes of it, before the header is found.
struct RawTable {
    rows: Vec<RawRow>,
    /// The decimal mark that goes with the file's separator.
    usual_mark: Option<DecimalMark>,
    notes: Vec<String>,
    lacks_formats: bool,
}

/// Reads CSV, TSV or a workbook, told apart by content. The header is the row that names most
/// known columns.
pub fn parse(bytes: &[u8], expected: &Expected) -> Result<Table, Error> {
    let raw = if workbook::is_workbook(bytes) {
        workbook::read(bytes, expected)?
    } else {
        delimited::read(bytes, expected)?
    };
    let Some(header) = find_header(&raw.rows, expected.known) else {
        let examples = expected.known[..EXAMPLE_COLUMNS].to_vec();
        return Err(Error::NoHeader { examples });
    };
    let names = ColumnNames::read(&raw.rows[header.index], expected)?;

    let body = raw.rows.into_iter().skip(header.index + 1);
    if body.len() > expected.max_rows {
        return Err(Error::TooManyRows {
            limit: expected.max_rows,
        });
    }
    let rows = body
        .map(|row| names.name_cells(row, expected.ignored))
        .collect::<Result<Vec<Row>, Error>>()?;

    let mut notes = raw.notes;
    let decimal_mark = decimal_mark(&rows, expected, raw.usual_mark, &mut notes);
    Ok(Table {
        columns: header.names,
        unknown: names.complaints,
        rows,
        decimal_mark,
        notes,
        lacks_formats: raw.lacks_formats,
    })
}

/// What the table's own numbers show, else what its separator suggests, else a point with a note.
fn decimal_mark(
    rows: &[Row],
    expected: &Expected,
    usual_mark: Option<DecimalMark>,
    notes: &mut Vec<String>,
) -> DecimalMark {
    let numbers = rows.iter().flat_map(|row| typed_decimals(row, expected));
    let shown_mark = DecimalMark::shown_by(numbers.map(|(_, text)| text));
    if let Some(mark) = shown_mark.or(usual_mark) {
        return mark;
    }
    if let Some(note) = ambiguity_note(rows, expected) {
        notes.push(note);
    }
    DecimalMark::Point
}

/// The column and the text of each cell that may have decimals, and is not a workbook's number.
fn typed_decimals<'a>(
    row: &'a Row,
    expected: &Expected,
) -> impl Iterator<Item = (&'static str, &'a str)> {
    row.cells
        .iter()
        .filter(|(column, cell)| expected.decimal_columns.contains(column) && cell.stored.is_none())
        .map(|(column, cell)| (*column, cell.text.as_str()))
}

/// Tells of the first number whose point may have been meant as a thousands mark.
fn ambiguity_note(rows: &[Row], expected: &Expected) -> Option<String> {
    for row in rows {
        for (column, text) in typed_decimals(row, expected) {
            if let Err(Unreadable::Ambiguous(point, comma)) = DecimalMark::Comma.parse(text) {
                return Some(format!(
                    "row {}, column `{column}`: `{text}` was read as {point}, and not as {comma}",
                    row.number
                ));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests;
