//! Tables as people really save them.

mod delimited;
mod error;
mod flag;
mod header;
mod row;
mod sheet;
mod workbook;

use crate::base::number::{DecimalMark, NumberError};
pub use error::Error;
pub use flag::parse_flag;
use header::{ColumnNames, TITLE_ROWS, find_header};
pub use row::{Cell, Row};
use sheet::RawRow;

const MEGABYTE: u64 = 1_000_000;

/// The largest table that is read, unless its reader expects a larger one.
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
    /// Known columns in which a workbook's times are read, as `h:mm:ss` or as they are shown.
    pub time_columns: &'a [&'static str],
    pub max_rows: usize,
    /// Of the file, and of a sheet's text.
    pub max_bytes: u64,
}

impl Expected<'_> {
    /// What most readers leave as it is.
    pub const PLAIN: Expected<'static> = Expected {
        known: &[],
        essential: &[],
        ignored: &[],
        decimal_columns: &[],
        prefix: None,
        time_columns: &[],
        max_rows: 0,
        max_bytes: MAX_BYTES,
    };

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

/// A file's rows under the names of their columns, however the file was saved.
pub struct Table {
    /// The known columns that the header names.
    pub columns: Vec<&'static str>,
    /// A complaint, which a caller may raise, for each header that is not a known column.
    pub unknown: Vec<String>,
    pub decimal_mark: DecimalMark,
    /// What was guessed or left out, which the user must be told.
    pub notes: Vec<String>,
    /// A number may be shown otherwise than it was read, as 007 for 7.
    pub lacks_formats: bool,
    body: Body,
    /// How many of the body's rows are the header or stand above it.
    head_length: usize,
    names: ColumnNames,
}

/// What the reader of one kind of file makes of it, before the header is found.
struct RawTable {
    body: Body,
    /// The decimal mark that goes with the file's separator.
    usual_mark: Option<DecimalMark>,
    notes: Vec<String>,
    lacks_formats: bool,
}

/// A file's filled rows. Text is split only as it is read, since cells take ten times its room.
enum Body {
    Text { text: String, separator: u8 },
    Sheet(Vec<RawRow>),
}

impl Body {
    fn rows(&self) -> Box<dyn Iterator<Item = RawRow> + '_> {
        match self {
            Body::Text { text, separator } => Box::new(delimited::rows(text, *separator)),
            Body::Sheet(rows) => Box::new(rows.iter().cloned()),
        }
    }
}

/// Reads CSV, TSV or a workbook, told apart by content. The header is the row that names most
/// known columns.
pub fn parse(bytes: &[u8], expected: &Expected) -> Result<Table, Error> {
    let raw = if workbook::is_workbook(bytes) {
        workbook::read(bytes, expected)?
    } else {
        delimited::read(bytes, expected)?
    };
    let top_rows: Vec<RawRow> = raw.body.rows().take(TITLE_ROWS).collect();
    let Some(header) = find_header(&top_rows, expected.known) else {
        let examples = expected.known[..EXAMPLE_COLUMNS].to_vec();
        return Err(Error::NoHeader { examples });
    };
    let (names, unknown) = ColumnNames::read(&top_rows[header.index], expected)?;
    let mut table = Table {
        columns: header.names,
        unknown,
        decimal_mark: DecimalMark::Point,
        notes: raw.notes,
        lacks_formats: raw.lacks_formats,
        body: raw.body,
        head_length: header.index + 1,
        names,
    };
    let shown_mark = table.check_rows(expected)?;
    match shown_mark.or(raw.usual_mark) {
        Some(mark) => table.decimal_mark = mark,
        None => table.notes.extend(ambiguity_note(&table, expected)),
    }
    Ok(table)
}

impl Table {
    /// The rows under the header.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let rows = self.unchecked_rows();
        rows.map(|row| row.expect("every row was checked when the table was parsed"))
    }

    fn unchecked_rows(&self) -> impl Iterator<Item = Result<Row, Error>> {
        let rows = self.body.rows().skip(self.head_length);
        rows.map(|row| self.names.name_cells(row))
    }

    /// Returns the decimal mark that the table's own numbers show, if they do.
    fn check_rows(&self, expected: &Expected) -> Result<Option<DecimalMark>, Error> {
        let mut shown_mark = None;
        for (index, row) in self.unchecked_rows().enumerate() {
            if index == expected.max_rows {
                return Err(Error::TooManyRows { limit: index });
            }
            for (_, text) in typed_decimals(&row?, expected) {
                shown_mark = DecimalMark::shown_with(shown_mark, text);
            }
        }
        Ok(shown_mark)
    }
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
fn ambiguity_note(table: &Table, expected: &Expected) -> Option<String> {
    for row in table.rows() {
        for (column, text) in typed_decimals(&row, expected) {
            if let Err(NumberError::Ambiguous(point, comma)) = DecimalMark::Comma.parse(text) {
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
