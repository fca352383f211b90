//! CSV and its relatives, whatever the separator.

use csv::StringRecord;

use super::sheet::{Content, RawRow, TITLE_ROWS, find_header, place};
use super::{DecimalMark, Expected, Found, text};

/// Enough of a row to tell its separator by.
const SAMPLE_COLUMNS: usize = 1000;

pub(super) fn read(bytes: &[u8], expected: &Expected) -> Result<Found, String> {
    let decoded = text::decode(bytes);
    if decoded.text.contains('\0') {
        return Err(text::NOT_TEXT.into());
    }
    let (text, delimiter) = match stated_delimiter(&decoded.text) {
        Some(stated) => stated,
        None => (decoded.text.as_str(), best_delimiter(&decoded.text, expected.known)),
    };
    check_size(text, delimiter, expected)?;
    let mut records = Records::new(text, delimiter);
    let has_odd_quotes = text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
    let mut rows = Vec::new();
    while records.advance() {
        let row = records.row(usize::MAX);
        if let Some((column, _)) = row.cells.iter().find(|(_, cell)| cell.text().contains('\n')) {
            let place = place(row.number, *column);
            if has_odd_quotes {
                return Err(format!("{place}: a quotation mark is opened and never closed"));
            }
            if holds_several_rows(records.source(), delimiter) {
                return Err(format!(
                    "{place}: a quotation mark takes the rows below into this cell. Remove it, or close it in \
                     the same row"
                ));
            }
        }
        rows.push(row);
    }
    let usual_mark = match delimiter {
        b',' => Some(DecimalMark::Point),
        b';' => Some(DecimalMark::Comma),
        _ => None,
    };
    Ok(Found { rows, usual_mark, notes: Vec::from_iter(decoded.doubt), lacks_formats: false })
}

/// Excel's first line of `sep=;`: the text after it, and the separator.
fn stated_delimiter(text: &str) -> Option<(&str, u8)> {
    let (first, rest) = text.split_once('\n')?;
    let delimiter = first.trim_matches('"').to_ascii_lowercase().strip_prefix("sep=")?.bytes().next()?;
    delimiter.is_ascii().then_some((rest, delimiter))
}

fn best_delimiter(text: &str, known: &[&'static str]) -> u8 {
    let fit = |&delimiter: &u8| {
        let mut records = Records::new(text, delimiter);
        let mut top = Vec::new();
        while top.len() < TITLE_ROWS && records.advance() {
            top.push(records.row(SAMPLE_COLUMNS));
        }
        find_header(&top, known).map(|header| (header.names.len(), top[header.index].cells.len()))
    };
    // The last of equals wins, so a table of one column is read as comma-separated.
    [b'|', b'\t', b';', b','].into_iter().max_by_key(fit).unwrap_or(b',')
}

/// Counts without keeping anything, so that a table past the limit costs no memory.
fn check_size(text: &str, delimiter: u8, expected: &Expected) -> Result<(), String> {
    let mut records = Records::new(text, delimiter);
    let mut rows = 0;
    let mut cells = 0;
    while records.advance() {
        rows += 1;
        cells += records.record.iter().filter(|cell| !cell.is_empty()).count();
        expected.check_size(rows, cells)?;
    }
    Ok(())
}

/// A cell may hold several lines of prose. It is a stray quotation mark if they look like the row that they are in.
fn holds_several_rows(source: &str, delimiter: u8) -> bool {
    let unquoted = source.replace('"', "");
    let mut lines = unquoted.trim_matches('\n').lines().filter(|line| line.as_bytes().contains(&delimiter));
    let as_row = |line: &str| raw_row(0, line.split(char::from(delimiter)));
    let Some(first) = lines.next().map(as_row) else { return false };
    lines.any(|line| as_row(line).likeness(&first) > 0)
}

fn raw_row<'a>(number: usize, cells: impl Iterator<Item = &'a str>) -> RawRow {
    let filled = cells.enumerate().filter_map(|(column, cell)| Some((column, Content::from_text(cell)?)));
    RawRow { number, cells: filled.collect() }
}

/// A cursor over the rows that are not blank.
struct Records<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    /// Where the current row begins in the text, and its number.
    start: usize,
    number: usize,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, delimiter: u8) -> Records<'a> {
        let mut builder = csv::ReaderBuilder::new();
        let reader =
            builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
        Records { text, reader, record: StringRecord::new(), start: 0, number: 0 }
    }

    /// False at the end.
    fn advance(&mut self) -> bool {
        loop {
            self.start = self.reader.position().byte() as usize;
            if !self.reader.read_record(&mut self.record).expect("text split at ASCII is still text") {
                return false;
            }
            // The reader passes over empty lines, which a spreadsheet counts as rows.
            self.number += 1 + self.source().bytes().take_while(|&byte| byte == b'\n').count();
            if !text::trim(self.record.as_slice()).is_empty() {
                return true;
            }
        }
    }

    /// The current row as it stands in the text.
    fn source(&self) -> &'a str {
        &self.text[self.start..self.reader.position().byte() as usize]
    }

    fn row(&self, max_columns: usize) -> RawRow {
        raw_row(self.number, self.record.iter().take(max_columns).map(unquote))
    }
}

/// After `, ` the reader takes a quotation mark for part of the value.
fn unquote(cell: &str) -> &str {
    let inner = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.unwrap_or(cell)
}
