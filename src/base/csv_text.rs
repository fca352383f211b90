//! CSV that Excel opens correctly and never runs.

use std::borrow::Cow;
use std::io::Write;

/// Without it Excel reads UTF-8 as the local code page.
pub const BOM: &[u8] = b"\xEF\xBB\xBF";

/// What a formula may start with, and the apostrophe that guards one.
const RISKY: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Keeps free text from being taken for a formula.
pub fn guard(text: &str) -> Cow<'_, str> {
    if text.starts_with(RISKY) && !is_signed_number(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// No spreadsheet runs `-2`, and a guard would make R read its whole column as text.
fn is_signed_number(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix(['+', '-'])
        .is_some_and(|number| number.splitn(2, ['.', ',']).all(is_digits))
}

/// Undoes [`guard`].
pub fn unguard(text: &str) -> &str {
    match text.strip_prefix('\'') {
        Some(rest) if rest.starts_with(RISKY) => rest,
        _ => text,
    }
}

/// Writes rows of any length, with the line ends of Windows.
pub fn writer<W: Write>(out: W, delimiter: u8) -> csv::Writer<W> {
    builder(delimiter).from_writer(out)
}

fn builder(delimiter: u8) -> csv::WriterBuilder {
    let mut builder = csv::WriterBuilder::new();
    builder
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .flexible(true);
    builder
}

/// Whether a text could mislead a program that guesses a table's separator from what stands beside
/// its quotation marks, as jamovi does. A row with such a text needs all its cells in quotes.
pub fn misleads_guessing(text: &str) -> bool {
    text.contains(['\'', '"'])
}

/// One row with every cell in double quotes.
pub fn quoted_row<Cell: AsRef<[u8]>>(
    delimiter: u8,
    row: impl IntoIterator<Item = Cell>,
) -> Vec<u8> {
    let mut writer = builder(delimiter)
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::new());
    writer.write_record(row).expect("memory takes any row");
    writer.into_inner().expect("memory needs no flushing")
}

/// Whole rows as bytes, so that they can reach a file in one write.
pub fn rows<Cell: AsRef<[u8]>>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
) -> Vec<u8> {
    delimited(b',', rows)
}

/// Like [`rows`], with any separator.
pub fn delimited<Cell: AsRef<[u8]>>(
    delimiter: u8,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
) -> Vec<u8> {
    let mut writer = writer(Vec::new(), delimiter);
    for row in rows {
        writer.write_record(row).expect("memory takes any row");
    }
    writer.into_inner().expect("memory needs no flushing")
}

/// A whole CSV file, in which every cell is guarded.
pub fn file_of_texts<'a, const COLUMNS: usize>(
    delimiter: u8,
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = &'a [String; COLUMNS]>,
) -> Vec<u8> {
    let mut file = [BOM, &delimited(delimiter, [header])].concat();
    for row in rows {
        let cells = row.each_ref().map(|cell| guard(cell).into_owned());
        if cells.iter().any(|cell| misleads_guessing(cell)) {
            file.extend(quoted_row(delimiter, cells));
        } else {
            file.extend(delimited(delimiter, [cells]));
        }
    }
    file
}

/// As exactly as a computed number is written.
pub fn to_six_decimals(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}
