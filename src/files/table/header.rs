//! Finds a table's header row, and gives its column names to the cells below it.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::expected::TITLE_ROWS;
use super::sheet::{CellContent, CellPlace, RawCell, RawRow, Unusable};
use super::{Error, Expected, Meaning, TableCell, TableRow};
use crate::base::csv_text;
use crate::base::english::suggestion;

/// The most unknown column titles that are reported for one table.
const MAX_UNKNOWN_TITLES: usize = 100;

/// The row that names the columns.
pub struct HeaderRow {
    /// The index of the header row among the rows that were searched.
    pub index: usize,
    /// The known columns that the header row names.
    pub names: Vec<&'static str>,
}

/// Finds the row near the top of a table that names the most known columns.
pub fn find_header(rows: &[RawRow], expected: &Expected) -> Option<HeaderRow> {
    let top_rows = rows.iter().take(TITLE_ROWS).enumerate();
    let candidates = top_rows.map(|(index, row)| HeaderRow {
        index,
        names: known_names(row, expected),
    });
    if expected.takes_any_header {
        // One known name may be a value, such as `practice`. Without two, the first full row is taken.
        let rank = |header: &HeaderRow| {
            let width = rows[header.index].cells.len();
            (header.names.len().max(1), width, Reverse(header.index))
        };
        return candidates.max_by_key(rank);
    }
    // If two rows tie, the later one wins. A title above the table may happen to match a column's
    // name, but a value below the header rarely does.
    candidates
        .filter(|header| !header.names.is_empty())
        .max_by_key(|header| header.names.len())
}

fn known_names(row: &RawRow, expected: &Expected) -> Vec<&'static str> {
    row.cells
        .iter()
        .filter_map(|cell| expected.known_name(&cell.content.text()))
        .collect()
}

/// Returns the name that follows the prefix in a title, in lower case. Both `tag_form` and `Tag
/// Form` give `form`.
fn name_after(prefix: &str, title: &str) -> Option<String> {
    let (first_word, name) = title.split_once(['_', ' '])?;
    let is_prefixed = first_word.eq_ignore_ascii_case(prefix);
    is_prefixed.then(|| name.trim().to_lowercase().replace(' ', "_"))
}

/// The name of each column that has a title in the header row, by the column's index.
pub struct ColumnNames(HashMap<usize, ColumnName>);

#[derive(PartialEq)]
enum ColumnName {
    Known(&'static str),
    /// A known column that also accepts a workbook's time values.
    KnownWithTimes(&'static str),
    Ignored(&'static str),
    Prefixed(String),
    Kept(String),
    LeftOut(String),
    Unknown,
}

impl Expected<'_> {
    pub fn has_prefix(&self, title: &str) -> bool {
        self.prefix
            .is_some_and(|prefix| name_after(prefix, title).is_some())
    }
}

impl ColumnName {
    fn of(title: &str, expected: &Expected) -> ColumnName {
        if let Some(name) = expected.known_name(title) {
            return if expected.ignored.contains(&name) {
                ColumnName::Ignored(name)
            } else if expected.time_columns.contains(&name) {
                ColumnName::KnownWithTimes(name)
            } else {
                ColumnName::Known(name)
            };
        }
        match Meaning::among(expected.meanings, title) {
            Some(Meaning::Kept) => return ColumnName::Kept(title.to_owned()),
            Some(Meaning::LeftOut) => return ColumnName::LeftOut(title.to_owned()),
            Some(Meaning::Known(_)) | None => {}
        }
        let prefixed = expected.prefix.and_then(|prefix| name_after(prefix, title));
        prefixed.map_or(ColumnName::Unknown, ColumnName::Prefixed)
    }
}

impl ColumnNames {
    /// Reads the column names from the header row, and returns them with a message for each unknown
    /// title. Fails if a known column is named twice.
    pub fn read(header: &RawRow, expected: &Expected) -> Result<(ColumnNames, Vec<String>), Error> {
        let mut by_column = HashMap::new();
        let mut unknown_titles = Vec::new();
        for cell in &header.cells {
            let place = header.place_of(cell);
            let title = cell.content.text();
            let name = ColumnName::of(&title, expected);
            if name == ColumnName::Unknown {
                if unknown_titles.len() < MAX_UNKNOWN_TITLES {
                    let advice = suggestion(&title, expected.known);
                    unknown_titles.push(format!("{place}: unknown column `{title}`: {advice}"));
                }
            } else if by_column.values().any(|earlier| *earlier == name) {
                let name = expected.known_name(&title).unwrap_or(&title).into();
                return Err(Error::RepeatedColumn { place, name });
            }
            by_column.insert(cell.column, name);
        }
        Ok((ColumnNames(by_column), unknown_titles))
    }

    /// Gives a row's cells their column names, and drops the cells of unknown and ignored columns.
    pub fn name_cells(&self, raw: RawRow) -> Result<TableRow, Error> {
        let mut row = TableRow {
            number: raw.number,
            cells: Vec::with_capacity(raw.cells.len()),
            prefixed: Vec::new(),
            kept: Vec::new(),
        };
        for RawCell { column, content } in raw.cells {
            let place = CellPlace {
                row: raw.number,
                column,
            };
            match self.0.get(&column) {
                Some(ColumnName::Known(name)) => row.cells.push((name, usable(content, place)?)),
                Some(ColumnName::KnownWithTimes(name)) => match content {
                    CellContent::Time(text) => row.cells.push((name, TableCell::from_text(&text))),
                    other => row.cells.push((name, usable(other, place)?)),
                },
                Some(ColumnName::Prefixed(name)) => {
                    row.prefixed.push((name.clone(), usable(content, place)?));
                }
                Some(ColumnName::Kept(title)) => {
                    row.kept.push((title.clone(), usable(content, place)?));
                }
                Some(ColumnName::Ignored(_) | ColumnName::LeftOut(_) | ColumnName::Unknown) => {}
                None => {
                    let text = content.text().into_owned();
                    return Err(Error::CellWithoutHeader { place, text });
                }
            }
        }
        Ok(row)
    }
}

fn usable(content: CellContent, place: CellPlace) -> Result<TableCell, Error> {
    match content {
        CellContent::Value(cell) => Ok(without_formula_guard(cell)),
        CellContent::Time(_) => usable(CellContent::Unusable(Unusable::DateOrTime), place),
        CellContent::Unusable(content) => Err(Error::UnusableCell { place, content }),
    }
}

/// Removes the leading apostrophe that an export adds to stop a spreadsheet from treating text as a
/// formula.
fn without_formula_guard(cell: TableCell) -> TableCell {
    let text = csv_text::unguard(&cell.text);
    if cell.stored.is_none() && text.len() < cell.text.len() {
        TableCell::from_text(text)
    } else {
        cell
    }
}
