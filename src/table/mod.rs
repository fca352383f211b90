//! Tables as people really save them, and CSV as we write it.

mod delimited;
mod number;
mod sheet;
pub mod text;
mod workbook;
pub mod write;

use std::collections::HashMap;
use std::path::Path;

pub use number::{DecimalMark, Unreadable};
use sheet::{Content, RawRow, TITLE_ROWS, column_name, find_header, place};

use crate::english::suggestion;

pub const MAX_BYTES: u64 = 10_000_000;

/// What a caller is looking for in a file.
pub struct Expected<'a> {
    pub known: &'a [&'static str],
    /// A sheet that names none of these is not the table.
    pub essential: &'a [&'static str],
    /// Known columns that may hold anything, and are not read.
    pub ignored: &'a [&'static str],
    /// Known columns whose numbers may have decimals. They show which decimal mark the table uses.
    pub decimal_columns: &'a [&'static str],
    pub max_rows: usize,
}

/// A filled cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    /// A workbook's own number, which no decimal mark can confuse.
    pub stored: Option<f64>,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub number: usize,
    /// The filled cells, by column name.
    pub cells: Vec<(&'static str, Cell)>,
}

#[derive(Debug)]
pub struct Table {
    pub columns: Vec<&'static str>,
    /// Headers that are not among the known columns, each with a complaint that a caller may raise.
    pub unknown: Vec<String>,
    pub rows: Vec<Row>,
    pub decimal_mark: DecimalMark,
    /// What was guessed or left out, which the user must be told.
    pub notes: Vec<String>,
    /// A number may be shown otherwise than it was read, as 007 for 7.
    pub lacks_formats: bool,
}

/// What the reader of one kind of file makes of it.
struct Found {
    rows: Vec<RawRow>,
    /// The decimal mark that goes with the file's separator.
    usual_mark: Option<DecimalMark>,
    notes: Vec<String>,
    lacks_formats: bool,
}

impl Expected<'_> {
    /// Readers ask as they go, so that they stop early.
    fn check_size(&self, rows: usize, cells: usize) -> Result<(), String> {
        let max_cells = 50 * self.max_rows;
        if rows > self.max_rows + TITLE_ROWS {
            Err(self.too_many_rows())
        } else if cells > max_cells {
            Err(format!(
                "it has more than the limit of {max_cells} filled cells"
            ))
        } else {
            Ok(())
        }
    }

    fn too_many_rows(&self) -> String {
        format!("it has more than the limit of {} rows", self.max_rows)
    }
}

impl Cell {
    pub fn from_text(text: &str) -> Cell {
        Cell {
            text: text.to_owned(),
            stored: None,
        }
    }

    pub fn number(&self, mark: DecimalMark) -> Result<f64, String> {
        match self.stored {
            Some(number) => Ok(number),
            None => mark
                .parse(&self.text)
                .map_err(|why| why.describe(&self.text)),
        }
    }
}

impl Row {
    pub fn cell(&self, column: &str) -> Option<&Cell> {
        self.cells
            .iter()
            .find(|(name, _)| *name == column)
            .map(|(_, cell)| cell)
    }

    pub fn get(&self, column: &str) -> Option<&str> {
        self.cell(column).map(|cell| cell.text.as_str())
    }
}

/// Reads a file that a user named, refusing a large one before any of it is parsed.
pub fn read_limited(path: &Path, max_bytes: u64) -> Result<Vec<u8>, String> {
    use std::io::Read;
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    if bytes.len() as u64 > max_bytes {
        return Err(format!(
            "{} is larger than the limit of {} MB",
            path.display(),
            max_bytes / 1_000_000
        ));
    }
    Ok(bytes)
}

/// Reads CSV, TSV or a workbook, told apart by content. The header is the row that names most known columns.
pub fn parse(bytes: &[u8], expected: &Expected) -> Result<Table, String> {
    let read = if workbook::is_workbook(bytes) {
        workbook::read
    } else {
        delimited::read
    };
    let Found {
        rows,
        usual_mark,
        mut notes,
        lacks_formats,
    } = read(bytes, expected)?;
    let header = find_header(&rows, expected.known).ok_or_else(|| {
        format!(
            "no header row found: it should name columns such as {}",
            expected.known[..3].join(", ")
        )
    })?;
    let (names, unknown) = name_columns(&rows[header.index], expected.known)?;
    let body = rows.into_iter().skip(header.index + 1);
    if body.len() > expected.max_rows {
        return Err(expected.too_many_rows());
    }
    let rows = body
        .map(|row| named_row(row, &names, expected))
        .collect::<Result<Vec<Row>, _>>()?;
    let decimal_mark = decimal_mark(&rows, expected, usual_mark, &mut notes);
    Ok(Table {
        columns: header.names,
        unknown,
        rows,
        decimal_mark,
        notes,
        lacks_formats,
    })
}

/// The name of each column that has a header. It is `None` for an unknown one.
type Names = HashMap<usize, Option<&'static str>>;

/// Also returns a complaint for each unknown header.
fn name_columns(header: &RawRow, known: &[&'static str]) -> Result<(Names, Vec<String>), String> {
    const MAX_COMPLAINTS: usize = 100;
    let mut names = Names::new();
    let mut complaints = Vec::new();
    for (column, title) in &header.cells {
        let title = title.text();
        let name = column_name(title, known);
        let place = place(header.number, *column);
        match name {
            Some(known) if names.values().any(|earlier| *earlier == name) => {
                return Err(format!("{place}: `{known}` is there twice"));
            }
            None if complaints.len() < MAX_COMPLAINTS => {
                complaints.push(format!(
                    "{place}: unknown column `{title}`: {}",
                    suggestion(title, known)
                ));
            }
            _ => {}
        }
        names.insert(*column, name);
    }
    Ok((names, complaints))
}

fn named_row(raw: RawRow, names: &Names, expected: &Expected) -> Result<Row, String> {
    let mut cells = Vec::with_capacity(raw.cells.len());
    for (column, content) in raw.cells {
        let Some(name) = names.get(&column) else {
            return Err(format!(
                "{}: `{}` stands under no header. Name the column, or quote a value that holds the separator",
                place(raw.number, column),
                content.text()
            ));
        };
        let Some(name) = name.filter(|name| !expected.ignored.contains(name)) else {
            continue;
        };
        let cell = match content {
            Content::Text(text) => Cell::from_text(write::unguard(&text)),
            Content::Number(number, text) => Cell {
                text,
                stored: Some(number),
            },
            Content::Unusable(what) => {
                return Err(format!("{}: holds {what}", place(raw.number, column)));
            }
        };
        cells.push((name, cell));
    }
    Ok(Row {
        number: raw.number,
        cells,
    })
}

/// What the table's own numbers show, else what its separator suggests, else a point with a note.
fn decimal_mark(
    rows: &[Row],
    expected: &Expected,
    usual: Option<DecimalMark>,
    notes: &mut Vec<String>,
) -> DecimalMark {
    let is_measure = |name: &str| expected.decimal_columns.contains(&name);
    let cells = rows.iter().flat_map(|row| {
        row.cells
            .iter()
            .map(|(name, cell)| (row.number, *name, cell))
    });
    let mut typed = cells.filter(|(_, name, cell)| is_measure(name) && cell.stored.is_none());
    if let Some(mark) =
        DecimalMark::shown_by(typed.clone().map(|(.., cell)| cell.text.as_str())).or(usual)
    {
        return mark;
    }
    notes.extend(typed.find_map(|(row, name, Cell { text, .. })| {
        match DecimalMark::Comma.parse(text) {
            Err(Unreadable::Ambiguous(point, comma)) => Some(format!(
                "row {row}, column `{name}`: `{text}` was read as {point}, and not as {comma}"
            )),
            _ => None,
        }
    }));
    DecimalMark::Point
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
    const NO: [&str; 11] = [
        "0", "no", "n", "false", "falsch", "faux", "falso", "onwaar", "fałsz", "yanliş", "ложь",
    ];
    let word = text.to_lowercase();
    YES.contains(&word.as_str())
        .then_some(true)
        .or(NO.contains(&word.as_str()).then_some(false))
}

#[cfg(test)]
mod tests;
