//! Tables as people really save them, and CSV as we write it.

mod delimited;
mod number;
pub mod text;
mod workbook;
pub mod write;

use std::path::Path;

use crate::named::suggestion;
pub use number::DecimalMark;

pub const MAX_BYTES: u64 = 10_000_000;
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 30;

/// The filled cells of one row, by column from 0. Rows are numbered as a spreadsheet shows them.
#[derive(Clone, Debug, PartialEq)]
struct RawRow {
    number: usize,
    cells: Vec<(usize, String)>,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub number: usize,
    /// The filled cells, by column name.
    pub cells: Vec<(&'static str, String)>,
}

impl Row {
    pub fn get(&self, column: &str) -> Option<&str> {
        self.cells.iter().find(|(name, _)| *name == column).map(|(_, text)| text.as_str())
    }
}

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<&'static str>,
    /// Headers that are not among the known columns, each with a complaint that a caller may raise.
    pub unknown: Vec<String>,
    pub rows: Vec<Row>,
    pub decimal_mark: DecimalMark,
}

/// Reads a file that a user named, refusing a large one before any of it is parsed.
pub fn read_limited(path: &Path, max_bytes: u64) -> Result<Vec<u8>, String> {
    use std::io::Read;
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    if bytes.len() as u64 > max_bytes {
        return Err(format!("{} is larger than the limit of {} MB", path.display(), max_bytes / 1_000_000));
    }
    Ok(bytes)
}

/// Reads CSV, TSV or .xlsx, told apart by content. The header is the row that names most `known` columns.
pub fn parse(bytes: &[u8], known: &[&'static str]) -> Result<Table, String> {
    let (rows, usual_mark) = if bytes.starts_with(b"PK\x03\x04") {
        (workbook::rows(bytes, known)?, None)
    } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err("this is an old .xls or a password-protected workbook: save it as .xlsx or CSV".into());
    } else {
        let (rows, delimiter) = delimited::rows(&text::decode(bytes), known)?;
        (rows, Some(if delimiter == b';' { DecimalMark::Comma } else { DecimalMark::Point }))
    };
    let (at, _) = find_header(&rows, known).ok_or_else(|| {
        format!("no header row found: it should name columns such as {}", known[..3].join(", "))
    })?;
    let (header, body) = (&rows[at], &rows[at + 1..]);
    let mut table =
        Table { columns: vec![], unknown: vec![], rows: vec![], decimal_mark: DecimalMark::Point };
    let mut names = std::collections::HashMap::new();
    for (column, title) in &header.cells {
        let name = column_name(title, known);
        let place = format!("row {}, column {}", header.number, letters(*column));
        match name {
            Some(name) if table.columns.contains(&name) => {
                return Err(format!("{place}: `{name}` is there twice"));
            }
            Some(name) => table.columns.push(name),
            None => {
                table.unknown.push(format!("{place}: unknown column `{title}`: {}", suggestion(title, known)))
            }
        }
        names.insert(*column, name);
    }
    for raw in body {
        let mut row = Row { number: raw.number, cells: vec![] };
        for (column, text) in &raw.cells {
            let name = names.get(column).ok_or_else(|| {
                format!(
                    "row {}, column {}: `{text}` stands under no header. Name the column, or quote a value that \
                     holds the separator",
                    raw.number,
                    letters(*column)
                )
            })?;
            row.cells.extend(name.map(|name| (name, write::unguard(text).to_owned())));
        }
        table.rows.push(row);
    }
    if let Some(usual) = usual_mark {
        let cells = table.rows.iter().flat_map(|row| &row.cells);
        let measures =
            cells.filter(|(name, _)| ["_s", "_ms", "_factor"].iter().any(|unit| name.ends_with(unit)));
        table.decimal_mark = DecimalMark::shown_by(measures.map(|(_, text)| text.as_str())).unwrap_or(usual);
    }
    Ok(table)
}

fn raw_row(number: usize, cells: impl Iterator<Item = (usize, impl AsRef<str>)>) -> Option<RawRow> {
    let trimmed = cells.map(|(column, text)| (column, text::trim(text.as_ref()).to_owned()));
    let cells: Vec<_> = trimmed.filter(|(_, text)| !text.is_empty()).collect();
    (!cells.is_empty()).then_some(RawRow { number, cells })
}

/// The header's index, and how many known columns it names.
fn find_header(rows: &[RawRow], known: &[&'static str]) -> Option<(usize, usize)> {
    let named =
        |row: &RawRow| row.cells.iter().filter(|(_, title)| column_name(title, known).is_some()).count();
    // On a tie the later row wins: a title may happen to be a column's name, but a value hardly is.
    let scores = rows.iter().take(TITLE_ROWS).map(named).enumerate();
    scores.filter(|&(_, score)| score > 0).max_by_key(|&(_, score)| score)
}

fn column_name(title: &str, known: &[&'static str]) -> Option<&'static str> {
    let bare = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let title = bare(title);
    known.iter().copied().find(|name| bare(name) == title)
}

/// A column's label in a spreadsheet: A, B, … AA.
fn letters(column: usize) -> String {
    rust_xlsxwriter::column_number_to_name(column.min(16_383) as u16)
}

pub fn parse_flag(text: &str) -> Option<bool> {
    // Excel saves TRUE and FALSE in the language that it runs in.
    const YES: [&str; 13] = [
        "1",
        "yes",
        "y",
        "true",
        "wahr",
        "vrai",
        "verdadero",
        "vero",
        "verdadeiro",
        "waar",
        "prawda",
        "doğru",
        "истина",
    ];
    const NO: [&str; 11] =
        ["0", "no", "n", "false", "falsch", "faux", "falso", "onwaar", "fałsz", "yanliş", "ложь"];
    let word = text.to_lowercase();
    YES.contains(&word.as_str()).then_some(true).or(NO.contains(&word.as_str()).then_some(false))
}

#[cfg(test)]
mod tests;
