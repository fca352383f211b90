//! Finding the header, and giving its names to the cells under it.

use std::collections::HashMap;

use super::sheet::{Content, Place, RawCell, RawRow, Unusable};
use super::{Cell, Error, Expected, Row};
use crate::base::csv_text;
use crate::base::english::suggestion;

/// How many rows may stand above the header.
pub const TITLE_ROWS: usize = 30;

/// Unknown headers beyond so many are passed over in silence.
const MAX_COMPLAINTS: usize = 100;

/// The row that names the columns.
pub struct HeaderRow {
    /// Its place among the rows that were searched.
    pub index: usize,
    /// The known columns that it names.
    pub names: Vec<&'static str>,
}

/// The row near the top that names the most known columns.
pub fn find_header(rows: &[RawRow], known: &[&'static str]) -> Option<HeaderRow> {
    let top_rows = rows.iter().take(TITLE_ROWS).enumerate();
    let candidates = top_rows.map(|(index, row)| HeaderRow {
        index,
        names: known_names(row, known),
    });
    // On a tie the later row wins: a title may happen to be a column's name, but a value hardly is.
    candidates
        .filter(|header| !header.names.is_empty())
        .max_by_key(|header| header.names.len())
}

fn known_names(row: &RawRow, known: &[&'static str]) -> Vec<&'static str> {
    row.cells
        .iter()
        .filter_map(|cell| known_name(&cell.content.text(), known))
        .collect()
}

/// The known column that a title stands for. Letter case, spaces and punctuation make no
/// difference.
fn known_name(title: &str, known: &[&'static str]) -> Option<&'static str> {
    let bare_title: String = title
        .chars()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect();
    known.iter().copied().find(|name| {
        let bare_name = name.bytes().filter(|&byte| byte != b'_');
        bare_name.eq(bare_title.bytes())
    })
}

/// The name in a title such as `tag_form` or `Tag Form`, in lower case.
fn name_after(prefix: &str, title: &str) -> Option<String> {
    let (first_word, name) = title.split_once(['_', ' '])?;
    let is_prefixed = first_word.eq_ignore_ascii_case(prefix);
    is_prefixed.then(|| name.trim().to_lowercase().replace(' ', "_"))
}

/// What the header calls each column that has a title.
pub struct ColumnNames(HashMap<usize, ColumnName>);

#[derive(PartialEq)]
enum ColumnName {
    Known(&'static str),
    /// It is known, and takes a workbook's times too.
    OfTimes(&'static str),
    Ignored(&'static str),
    Prefixed(String),
    Unknown,
}

impl ColumnName {
    fn of(title: &str, expected: &Expected) -> ColumnName {
        if let Some(name) = known_name(title, expected.known) {
            return if expected.ignored.contains(&name) {
                ColumnName::Ignored(name)
            } else if expected.time_columns.contains(&name) {
                ColumnName::OfTimes(name)
            } else {
                ColumnName::Known(name)
            };
        }
        let prefixed = expected.prefix.and_then(|prefix| name_after(prefix, title));
        prefixed.map_or(ColumnName::Unknown, ColumnName::Prefixed)
    }
}

impl ColumnNames {
    /// Refuses a header that names a known column twice. Also returns a complaint for each title
    /// that is not known.
    pub fn read(header: &RawRow, expected: &Expected) -> Result<(ColumnNames, Vec<String>), Error> {
        let mut by_column = HashMap::new();
        let mut complaints = Vec::new();
        for cell in &header.cells {
            let place = header.place_of(cell);
            let title = cell.content.text();
            let name = ColumnName::of(&title, expected);
            if name == ColumnName::Unknown {
                if complaints.len() < MAX_COMPLAINTS {
                    let advice = suggestion(&title, expected.known);
                    complaints.push(format!("{place}: unknown column `{title}`: {advice}"));
                }
            } else if by_column.values().any(|earlier| *earlier == name) {
                let name = known_name(&title, expected.known).unwrap_or(&title).into();
                return Err(Error::RepeatedColumn { place, name });
            }
            by_column.insert(cell.column, name);
        }
        Ok((ColumnNames(by_column), complaints))
    }

    /// Keeps the cells of the columns that are read, under their names.
    pub fn name_cells(&self, raw: RawRow) -> Result<Row, Error> {
        let mut row = Row {
            number: raw.number,
            cells: Vec::with_capacity(raw.cells.len()),
            prefixed: Vec::new(),
        };
        for RawCell { column, content } in raw.cells {
            let place = Place {
                row: raw.number,
                column,
            };
            match self.0.get(&column) {
                Some(ColumnName::Known(name)) => row.cells.push((name, usable(content, place)?)),
                Some(ColumnName::OfTimes(name)) => match content {
                    Content::Time(text) => row.cells.push((name, Cell::from_text(&text))),
                    other => row.cells.push((name, usable(other, place)?)),
                },
                Some(ColumnName::Prefixed(name)) => {
                    row.prefixed.push((name.clone(), usable(content, place)?));
                }
                Some(ColumnName::Ignored(_) | ColumnName::Unknown) => {}
                None => {
                    let text = content.text().into_owned();
                    return Err(Error::CellWithoutHeader { place, text });
                }
            }
        }
        Ok(row)
    }
}

fn usable(content: Content, place: Place) -> Result<Cell, Error> {
    match content {
        Content::Value(cell) => Ok(unguarded(cell)),
        Content::Time(_) => usable(Content::Unusable(Unusable::DateOrTime), place),
        Content::Unusable(content) => Err(Error::UnusableCell { place, content }),
    }
}

/// Without the apostrophe that keeps text from being taken for a formula.
fn unguarded(cell: Cell) -> Cell {
    let text = csv_text::unguard(&cell.text);
    if cell.stored.is_none() && text.len() < cell.text.len() {
        Cell::from_text(text)
    } else {
        cell
    }
}
