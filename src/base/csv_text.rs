//! Writes CSV that Excel opens correctly, and in which it runs no cell as a formula.

use std::borrow::Cow;
use std::io::Write;

/// The byte-order mark that begins every CSV file. Without it, Excel reads UTF-8 as the local code
/// page.
pub const BOM: &[u8] = b"\xEF\xBB\xBF";

/// The characters that can begin a spreadsheet formula, and the apostrophe that `guard` puts before
/// them.
const RISKY: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Puts an apostrophe before a text that a spreadsheet would otherwise run as a formula.
pub fn guard(text: &str) -> Cow<'_, str> {
    if text.starts_with(RISKY) && !is_signed_number(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Whether a text is a number with a sign, such as `-2`. Such a number is not guarded, because no
/// spreadsheet runs it, and an apostrophe would make R read its whole column as text.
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

/// A CSV writer that accepts rows of any length, and ends lines as Windows does.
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

/// The bytes of one CSV row, with every cell in double quotes.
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

/// The bytes of some comma-separated rows, so that they can be added to a file in one write.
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

/// The bytes of a whole CSV file of texts, none of which a spreadsheet will run as a formula.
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
