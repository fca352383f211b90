//! Reads tables from CSV, TSV and spreadsheet files, in the many forms in which people save them.

mod delimited;
mod error;
mod expected;
mod flag;
mod header;
mod row;
mod sheet;
mod workbook;

use crate::base::number::{DecimalMark, NumberError};
pub use error::Error;
use expected::TITLE_ROWS;
pub use expected::{Expected, MAX_BYTES, Meaning};
pub use flag::parse_flag;
use header::{ColumnNames, find_header};
pub use row::{TableCell, TableRow};
pub use sheet::column_letters;
use sheet::{RawCell, RawRow};

/// How many known columns the error names as examples when no header row is found.
const EXAMPLE_COLUMNS: usize = 3;
const EXAMPLE_VALUES: usize = 3;

/// A table's rows with their cells under column names, whatever the format of the file was.
pub struct Table {
    /// The known columns that the header row names.
    pub columns: Vec<&'static str>,
    /// A message for each title in the header row that is not a known column. The caller decides
    /// whether to report these.
    pub unknown: Vec<String>,
    pub decimal_mark: DecimalMark,
    /// Warnings about what was guessed or left out. The caller must show them to the user.
    pub warnings: Vec<String>,
    /// Whether the file's number formats could not be read, so that a cell that shows 007 has been
    /// read as 7.
    pub lacks_formats: bool,
    body: Body,
    /// How many rows at the start of `body` are not data: the header row and any rows above it.
    rows_before_data: usize,
    names: ColumnNames,
}

/// The content of a text file or a workbook, before its header row has been found.
struct RawTable {
    body: Body,
    /// The decimal mark that usually goes with the file's separator, such as a comma with
    /// semicolons.
    usual_mark: Option<DecimalMark>,
    warnings: Vec<String>,
    lacks_formats: bool,
}

/// The rows of a file that are not blank. A text file is split into cells only while it is being
/// read, because the cells take ten times as much memory as the text.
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

/// Reads a table from CSV, TSV or a workbook, recognising the format by the file's content. The
/// header row is the row that names the most known columns.
pub fn parse(bytes: &[u8], expected: &Expected) -> Result<Table, Error> {
    let raw = read_raw(bytes, expected)?;
    let top_rows: Vec<RawRow> = raw.body.rows().take(TITLE_ROWS).collect();
    let Some(header) = find_header(&top_rows, expected) else {
        let examples = expected.known[..EXAMPLE_COLUMNS].to_vec();
        return Err(Error::NoHeader { examples });
    };
    let (names, unknown) = ColumnNames::read(&top_rows[header.index], expected)?;
    let has_title = |wanted: &&(String, Meaning)| {
        let mut cells = top_rows[header.index].cells.iter();
        cells.any(|cell| {
            Meaning::among(std::slice::from_ref(wanted), &cell.content.text()).is_some()
        })
    };
    let absent = expected
        .meanings
        .iter()
        .filter(|wanted| wanted.1 != Meaning::LeftOut && !has_title(wanted));
    let absent = absent.map(|(title, _)| format!("there is no column `{title}`"));
    let warnings = raw.warnings.into_iter().chain(absent).collect();
    let mut table = Table {
        columns: header.names,
        unknown,
        decimal_mark: DecimalMark::Point,
        warnings,
        lacks_formats: raw.lacks_formats,
        body: raw.body,
        rows_before_data: header.index + 1,
        names,
    };
    let shown_mark = table.check_rows(expected)?;
    match shown_mark.or(raw.usual_mark) {
        Some(mark) => table.decimal_mark = mark,
        None => table.warnings.extend(ambiguity_warning(&table, expected)),
    }
    Ok(table)
}

/// Lists a table's titles, each with a few of the values beneath it, whether or not they are known.
pub fn titles(bytes: &[u8], expected: &Expected) -> Result<Vec<(String, Vec<String>)>, Error> {
    let expected = &Expected {
        takes_any_header: true,
        ..*expected
    };
    let top_rows: Vec<RawRow> = read_raw(bytes, expected)?
        .body
        .rows()
        .take(TITLE_ROWS)
        .collect();
    let index = find_header(&top_rows, expected).map_or(0, |header| header.index);
    let Some((header, below)) = top_rows[index..].split_first() else {
        return Ok(vec![]);
    };
    let describe = |title: &RawCell| {
        let cells = below.iter().flat_map(|row| &row.cells);
        let own = cells.filter(|cell| cell.column == title.column);
        let mut values = Vec::from_iter(own.map(|cell| cell.content.text().into_owned()));
        values.dedup();
        values.truncate(EXAMPLE_VALUES);
        (title.content.text().into_owned(), values)
    };
    Ok(header.cells.iter().map(describe).collect())
}

fn read_raw(bytes: &[u8], expected: &Expected) -> Result<RawTable, Error> {
    if workbook::is_workbook(bytes) {
        workbook::read(bytes, expected)
    } else {
        delimited::read(bytes, expected)
    }
}

impl Table {
    /// The data rows, which are the rows below the header row.
    pub fn rows(&self) -> impl Iterator<Item = TableRow> {
        let rows = self.unchecked_rows();
        rows.map(|row| row.expect("every row was checked when the table was parsed"))
    }

    fn unchecked_rows(&self) -> impl Iterator<Item = Result<TableRow, Error>> {
        let rows = self.body.rows().skip(self.rows_before_data);
        rows.map(|row| self.names.name_cells(row))
    }

    /// Checks the cells of every row and the limit on rows. Returns the decimal mark that the
    /// table's own numbers use, if they show one.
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

/// Lists the column and the text of each cell in the row that may hold a decimal number as text.
/// Cells that a workbook stores as numbers are left out.
fn typed_decimals<'a>(
    row: &'a TableRow,
    expected: &Expected,
) -> impl Iterator<Item = (&'static str, &'a str)> {
    row.cells
        .iter()
        .filter(|(column, cell)| expected.decimal_columns.contains(column) && cell.stored.is_none())
        .map(|(column, cell)| (*column, cell.text.as_str()))
}

/// Returns a warning about the first number, such as 1.200, whose point may have been meant as a
/// thousands mark.
fn ambiguity_warning(table: &Table, expected: &Expected) -> Option<String> {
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
