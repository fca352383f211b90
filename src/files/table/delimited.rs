//! Reads a table from CSV or similar text, and works out which character separates its cells.

use csv::StringRecord;

use super::expected::TITLE_ROWS;
use super::header::find_header;
use super::sheet::{CellContent, CellPlace, RawCell, RawRow};
use super::{Body, Error, Expected, RawTable};
use crate::base::number::DecimalMark;
use crate::base::text;
use crate::files::encoding;

/// The separators that are tried. If several fit equally well the last wins, so a table with one
/// column is read as comma-separated.
const SEPARATORS: [u8; 4] = [b'|', b'\t', b';', b','];

/// How many columns of each row are examined when choosing the separator.
const SAMPLE_COLUMNS: usize = 1000;

pub(super) fn read(bytes: &[u8], expected: &Expected) -> Result<RawTable, Error> {
    let mut decoded = encoding::decode(bytes);
    // With a final line end, an unclosed quotation mark in the last row is detected in the same way
    // as in any other row.
    decoded.text.push('\n');
    if decoded.text.contains('\0') {
        return Err(Error::NotText);
    }
    let mut text = decoded.text;
    let separator =
        take_stated_separator(&mut text).unwrap_or_else(|| best_separator(&text, expected));
    Delimited {
        text: &text,
        separator,
    }
    .check(expected)?;

    let usual_mark = match separator {
        b',' => Some(DecimalMark::Point),
        b';' => Some(DecimalMark::Comma),
        _ => None,
    };
    Ok(RawTable {
        body: Body::Text { text, separator },
        usual_mark,
        warnings: decoded.warning.into_iter().collect(),
        lacks_formats: false,
    })
}

/// Splits the text into rows, leaving out the blank ones.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = RawRow> {
    let mut records = Records::new(Delimited { text, separator });
    std::iter::from_fn(move || records.advance().then(|| records.row(usize::MAX)))
}

/// If the text begins with a line such as Excel's `sep=;`, removes that line and returns the
/// separator that it states.
fn take_stated_separator(text: &mut String) -> Option<u8> {
    let end = text.find('\n')?;
    let first_line = text[..end].trim_matches('"').to_ascii_lowercase();
    let separator = first_line
        .strip_prefix("sep=")?
        .bytes()
        .next()
        .filter(u8::is_ascii)?;
    text.drain(..=end);
    Some(separator)
}

fn best_separator(text: &str, expected: &Expected) -> u8 {
    let fit = |&separator: &u8| Delimited { text, separator }.header_fit(expected);
    let best = SEPARATORS.into_iter().max_by_key(fit);
    best.expect("there are separators to choose from")
}

/// The text of a table, and the character that separates its cells.
#[derive(Clone, Copy)]
struct Delimited<'a> {
    text: &'a str,
    separator: u8,
}

/// How good a header row the text has when it is split at one separator. The number of known
/// columns is compared first, and then the number of filled cells.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeaderFit {
    known_columns: usize,
    filled_cells: usize,
}

impl Delimited<'_> {
    /// Rates the header row that this separator gives. Returns `None` if no row names a known
    /// column.
    fn header_fit(self, expected: &Expected) -> Option<HeaderFit> {
        let mut records = Records::new(self);
        let mut top_rows = Vec::new();
        while top_rows.len() < TITLE_ROWS && records.advance() {
            top_rows.push(records.row(SAMPLE_COLUMNS));
        }
        let header = find_header(&top_rows, expected)?;
        Some(HeaderFit {
            known_columns: header.names.len(),
            filled_cells: top_rows[header.index].cells.len(),
        })
    }

    /// Refuses a table that is too large, or has a stray quotation mark.
    fn check(self, expected: &Expected) -> Result<(), Error> {
        let mut records = Records::new(self);
        let mut rows = 0;
        let mut cells = 0;
        while records.advance() {
            let filled = records.current.iter().filter(|cell| !cell.is_empty());
            rows += 1;
            cells += filled.count();
            expected.check_size(rows, cells)?;
            records.check_quotes()?;
        }
        Ok(())
    }
}

/// A cursor that moves through the rows of a text table, skipping the blank ones.
struct Records<'a> {
    body: Delimited<'a>,
    reader: csv::Reader<&'a [u8]>,
    current: StringRecord,
    /// The byte offset in the text at which the current row begins.
    start: usize,
    /// The current row's number, as a spreadsheet shows it.
    number: usize,
}

impl<'a> Records<'a> {
    fn new(body: Delimited<'a>) -> Records<'a> {
        let reader = csv::ReaderBuilder::new()
            .delimiter(body.separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(body.text.as_bytes());
        Records {
            body,
            reader,
            current: StringRecord::new(),
            start: 0,
            number: 0,
        }
    }

    /// Moves to the next row that is not blank. Returns false at the end of the text.
    fn advance(&mut self) -> bool {
        loop {
            self.start = self.bytes_read();
            let has_row = self
                .reader
                .read_record(&mut self.current)
                .expect("text split at ASCII is still text");
            if !has_row {
                return false;
            }
            // The csv crate skips empty lines, but a spreadsheet counts them as rows.
            let empty_lines = self.source().bytes().take_while(|&byte| byte == b'\n');
            self.number += 1 + empty_lines.count();
            if !self.current.iter().all(is_blank) {
                return true;
            }
        }
    }

    fn bytes_read(&self) -> usize {
        self.reader.position().byte() as usize
    }

    /// The text of the current row, before it is split into cells.
    fn source(&self) -> &'a str {
        &self.body.text[self.start..self.bytes_read()]
    }

    /// The current row's filled cells, up to the first `max_columns` columns.
    fn row(&self, max_columns: usize) -> RawRow {
        let mut cells = Vec::new();
        for (column, cell) in self.current.iter().take(max_columns).enumerate() {
            if let Some(content) = CellContent::from_text(unquote(cell)) {
                cells.push(RawCell { column, content });
            }
        }
        RawRow {
            number: self.number,
            cells,
        }
    }

    /// Fails if a stray quotation mark has pulled the following rows into one cell. A cell may hold
    /// several lines of prose, so it is refused only if its lines also hold the separators that
    /// rows would have.
    fn check_quotes(&self) -> Result<(), Error> {
        for (column, cell) in self.current.iter().enumerate() {
            let Some((first_line, later_lines)) = cell.split_once('\n') else {
                continue;
            };
            let place = CellPlace {
                row: self.number,
                column,
            };
            if self.source().matches('"').count() % 2 == 1 {
                return Err(Error::UnclosedQuote { place });
            }
            let holds_rows = if column == 0 {
                // If the quotation mark is stray, the cell's first line holds the rest of its row.
                let cells_after = self.current.len() - 1;
                self.count_separators(first_line) >= cells_after.max(1)
            } else {
                // A row that was pulled into the cell would have a separator for each earlier
                // column.
                later_lines
                    .lines()
                    .any(|line| self.count_separators(line) >= column)
            };
            if holds_rows {
                return Err(Error::RowsInsideQuotes { place });
            }
        }
        Ok(())
    }

    /// Counts the separators in a line. A separator followed by a space is not counted, because
    /// that is how a comma appears in prose.
    fn count_separators(&self, line: &str) -> usize {
        line.split(char::from(self.body.separator))
            .skip(1)
            .filter(|after| !after.starts_with(' '))
            .count()
    }
}

fn is_blank(cell: &str) -> bool {
    text::trim(unquote(cell)).is_empty()
}

/// Removes the quotation marks around a cell that follows a separator and a space. The csv crate
/// treats those marks as part of the value.
fn unquote(cell: &str) -> &str {
    if !cell.starts_with(' ') {
        return cell;
    }
    cell.trim()
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(cell)
}
