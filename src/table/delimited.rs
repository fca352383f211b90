//! CSV and its relatives, whatever the separator.

use super::{RawRow, TITLE_ROWS, find_header, raw_row};

/// The filled rows, and the separator that they use.
pub fn rows(text: &str, known: &[&'static str]) -> Result<(Vec<RawRow>, u8), String> {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let stated =
        first.trim_matches('"').to_ascii_lowercase().strip_prefix("sep=").and_then(|s| s.bytes().next());
    let (text, delimiter) = match stated {
        Some(delimiter) => (rest, delimiter),
        None => (text, best_delimiter(text, known)),
    };
    let rows: Vec<RawRow> = split(text, delimiter).collect();
    // A quote that is never closed swallows every later row into one cell.
    if text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1
        && let Some(row) = rows.iter().find(|row| row.cells.iter().any(|(_, cell)| cell.contains('\n')))
    {
        return Err(format!("row {}: a quotation mark is opened and never closed", row.number));
    }
    Ok((rows, delimiter))
}

fn best_delimiter(text: &str, known: &[&'static str]) -> u8 {
    let fit = |&delimiter: &u8| {
        let top: Vec<RawRow> = split(text, delimiter).take(TITLE_ROWS).collect();
        find_header(&top, known).map(|(at, named)| (named, top[at].cells.len()))
    };
    // The last of equals wins, so a table of one column is read as comma-separated.
    [b'|', b'\t', b';', b','].into_iter().max_by_key(fit).unwrap_or(b',')
}

fn split(text: &str, delimiter: u8) -> impl Iterator<Item = RawRow> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut number = 0;
    reader.into_byte_records().map_while(Result::ok).filter_map(move |record| {
        // The reader passes over empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        raw_row(number, record.iter().map(|cell| unquote(&String::from_utf8_lossy(cell))).enumerate())
    })
}

/// After `, ` the reader takes a quotation mark for part of the value.
fn unquote(cell: &str) -> String {
    let inner = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.unwrap_or(cell).to_owned()
}
