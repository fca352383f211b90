//! CSV and its relatives, whatever the separator.

use csv::StringRecord;

use super::sheet::{Content, RawRow, TITLE_ROWS, find_header, place};
use super::{DecimalMark, Expected, Found, text};

/// Enough of a row to tell its separator by.
const SAMPLE_COLUMNS: usize = 1000;

pub(super) fn read(bytes: &[u8], expected: &Expected) -> Result<Found, String> {
    let mut decoded = text::decode(bytes);
    // With this, a quotation mark that the last row leaves open takes in a line end like any other.
    decoded.text.push('\n');
    if decoded.text.contains('\0') {
        return Err(text::NOT_TEXT.into());
    }
    let (text, delimiter) = match stated_delimiter(&decoded.text) {
        Some(stated) => stated,
        None => (
            decoded.text.as_str(),
            best_delimiter(&decoded.text, expected.known),
        ),
    };
    check_size(text, delimiter, expected)?;
    let mut records = Records::new(text, delimiter);
    let mut rows = Vec::new();
    while records.advance() {
        check_quotes(&records, delimiter)?;
        rows.push(records.row(usize::MAX));
    }
    let usual_mark = match delimiter {
        b',' => Some(DecimalMark::Point),
        b';' => Some(DecimalMark::Comma),
        _ => None,
    };
    Ok(Found {
        rows,
        usual_mark,
        notes: Vec::from_iter(decoded.doubt),
        lacks_formats: false,
    })
}

/// Excel's first line of `sep=;`: the text after it, and the separator.
fn stated_delimiter(text: &str) -> Option<(&str, u8)> {
    let (first, rest) = text.split_once('\n')?;
    let delimiter = first
        .trim_matches('"')
        .to_ascii_lowercase()
        .strip_prefix("sep=")?
        .bytes()
        .next()?;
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
    [b'|', b'\t', b';', b',']
        .into_iter()
        .max_by_key(fit)
        .unwrap_or(b',')
}

/// Counts without keeping anything, so that a table past the limit costs no memory.
fn check_size(text: &str, delimiter: u8, expected: &Expected) -> Result<(), String> {
    let mut records = Records::new(text, delimiter);
    let mut rows = 0;
    let mut cells = 0;
    while records.advance() {
        rows += 1;
        cells += records
            .record
            .iter()
            .filter(|cell| !cell.is_empty())
            .count();
        expected.check_size(rows, cells)?;
    }
    Ok(())
}

/// A cell may hold several lines of prose. It has swallowed other rows if it holds their separators too.
fn check_quotes(records: &Records, delimiter: u8) -> Result<(), String> {
    // In prose a space follows a comma.
    let separators = |line: &str| {
        line.split(char::from(delimiter))
            .skip(1)
            .filter(|after| !after.starts_with(' '))
            .count()
    };
    for (column, cell) in records.record.iter().enumerate() {
        let Some((first_line, later_lines)) = cell.split_once('\n') else {
            continue;
        };
        let place = place(records.number, column);
        if records.source().matches('"').count() % 2 == 1 {
            return Err(format!(
                "{place}: a quotation mark is opened and never closed"
            ));
        }
        let has_swallowed_rows = match column {
            0 => separators(first_line) >= (records.record.len() - 1).max(1),
            cells_before => later_lines
                .lines()
                .any(|line| separators(line) >= cells_before),
        };
        if has_swallowed_rows {
            return Err(format!(
                "{place}: a quotation mark takes the rows below into this cell. Remove it, or close it in the same \
                 row. If the cell is meant to have several lines, put a space after each separator in it"
            ));
        }
    }
    Ok(())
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
        let reader = builder
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Records {
            text,
            reader,
            record: StringRecord::new(),
            start: 0,
            number: 0,
        }
    }

    /// False at the end.
    fn advance(&mut self) -> bool {
        loop {
            self.start = self.reader.position().byte() as usize;
            if !self
                .reader
                .read_record(&mut self.record)
                .expect("text split at ASCII is still text")
            {
                return false;
            }
            // The reader passes over empty lines, which a spreadsheet counts as rows.
            self.number += 1 + self
                .source()
                .bytes()
                .take_while(|&byte| byte == b'\n')
                .count();
            if self
                .record
                .iter()
                .any(|cell| !text::trim(unquote(cell)).is_empty())
            {
                return true;
            }
        }
    }

    /// The current row as it stands in the text.
    fn source(&self) -> &'a str {
        &self.text[self.start..self.reader.position().byte() as usize]
    }

    fn row(&self, max_columns: usize) -> RawRow {
        let cells = self.record.iter().take(max_columns).enumerate();
        let filled =
            cells.filter_map(|(column, cell)| Some((column, Content::from_text(unquote(cell))?)));
        RawRow {
            number: self.number,
            cells: filled.collect(),
        }
    }
}

/// After `, ` the reader takes a quotation mark for part of the value.
fn unquote(cell: &str) -> &str {
    let inner = cell
        .strip_prefix(' ')
        .and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.unwrap_or(cell)
}
