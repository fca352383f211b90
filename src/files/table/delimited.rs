//! CSV and its relatives, whatever the separator.

use csv::StringRecord;

use super::header::{TITLE_ROWS, find_header};
use super::sheet::{Content, Place, RawCell, RawRow};
use super::{Body, Error, Expected, RawTable};
use crate::base::number::DecimalMark;
use crate::base::text;
use crate::files::encoding;

/// The last of equals wins, so a table of one column is read as comma-separated.
const SEPARATORS: [u8; 4] = [b'|', b'\t', b';', b','];

/// Enough of a row to tell its separator by.
const SAMPLE_COLUMNS: usize = 1000;

pub(super) fn read(bytes: &[u8], expected: &Expected) -> Result<RawTable, Error> {
    let mut decoded = encoding::decode(bytes);
    // With this, a quotation mark that the last row leaves open takes in a line end like any other.
    decoded.text.push('\n');
    if decoded.text.contains('\0') {
        return Err(Error::NotText);
    }
    let mut text = decoded.text;
    let separator =
        take_stated_separator(&mut text).unwrap_or_else(|| best_separator(&text, expected.known));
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
        notes: decoded.doubt.into_iter().collect(),
        lacks_formats: false,
    })
}

/// Those that are not blank.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = RawRow> {
    let mut records = Records::new(Delimited { text, separator });
    std::iter::from_fn(move || records.advance().then(|| records.row(usize::MAX)))
}

/// Takes away Excel's line of `sep=;`, if the text begins with one.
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

fn best_separator(text: &str, known: &[&'static str]) -> u8 {
    let fit = |&separator: &u8| Delimited { text, separator }.header_fit(known);
    let best = SEPARATORS.into_iter().max_by_key(fit);
    best.expect("there are separators to choose from")
}

/// Rows of text, and what separates their cells.
#[derive(Clone, Copy)]
struct Delimited<'a> {
    text: &'a str,
    separator: u8,
}

/// How good a header a separator gives. Fits are compared by their fields, in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeaderFit {
    known_columns: usize,
    filled_cells: usize,
}

impl Delimited<'_> {
    /// `None` if this separator gives no header at all.
    fn header_fit(self, known: &[&'static str]) -> Option<HeaderFit> {
        let mut records = Records::new(self);
        let mut top_rows = Vec::new();
        while top_rows.len() < TITLE_ROWS && records.advance() {
            top_rows.push(records.row(SAMPLE_COLUMNS));
        }
        let header = find_header(&top_rows, known)?;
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

/// A cursor over the rows that are not blank.
struct Records<'a> {
    body: Delimited<'a>,
    reader: csv::Reader<&'a [u8]>,
    current: StringRecord,
    /// Where the current row begins in the text.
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

    /// Goes on to the next row. False at the end.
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
            // The reader passes over empty lines, which a spreadsheet counts as rows.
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

    /// The current row as it stands in the text.
    fn source(&self) -> &'a str {
        &self.body.text[self.start..self.bytes_read()]
    }

    /// The filled cells among the current row's first `max_columns`.
    fn row(&self, max_columns: usize) -> RawRow {
        let mut cells = Vec::new();
        for (column, cell) in self.current.iter().take(max_columns).enumerate() {
            if let Some(content) = Content::from_text(unquote(cell)) {
                cells.push(RawCell { column, content });
            }
        }
        RawRow {
            number: self.number,
            cells,
        }
    }

    /// A cell may hold several lines of prose. It has taken in other rows if it holds their
    /// separators too.
    fn check_quotes(&self) -> Result<(), Error> {
        for (column, cell) in self.current.iter().enumerate() {
            let Some((first_line, later_lines)) = cell.split_once('\n') else {
                continue;
            };
            let place = Place {
                row: self.number,
                column,
            };
            if self.source().matches('"').count() % 2 == 1 {
                return Err(Error::UnclosedQuote { place });
            }
            let holds_rows = if column == 0 {
                // The rest of its own row would be on its first line.
                let cells_after = self.current.len() - 1;
                self.count_separators(first_line) >= cells_after.max(1)
            } else {
                // A row below would have as many cells before this column.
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

    /// Leaves out those that a space follows, as it follows a comma in prose.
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

/// After `, ` the reader takes a quotation mark for part of the value.
fn unquote(cell: &str) -> &str {
    if !cell.starts_with(' ') {
        return cell;
    }
    cell.trim()
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(cell)
}
