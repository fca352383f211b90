//! Compares a stored table with the table that is computed from the session's log.

use std::fs;

use csv::{ByteRecord, Reader};

use crate::VERSION;
use crate::base::csv_text::BOM;
use crate::base::english::counted;
use crate::data::Stored;
use crate::engine::log;
use crate::engine::measure::{DataRow, DataTable, Layout};

/// How a stored table differs from the computed one. Each message completes a sentence that begins
/// with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum TableDifference {
    #[error("is missing")]
    Missing,
    #[error("is empty")]
    Empty,
    #[error("has {}, and the log gives {due}", counted(*found, "row"))]
    RowCount { found: usize, due: usize },
    #[error("{0}")]
    Values(WrongCells),
    #[error("{0}. Was it saved again from a spreadsheet?")]
    Reformatted(WrongCells),
    #[error("has another header or separator. Was it saved again from a spreadsheet?")]
    Header,
    #[error("has gained, lost or moved a column")]
    Columns,
    #[error("has lost its byte-order mark: it was saved again")]
    NoByteOrderMark,
}

/// The first cell that differs from the computed table, and how many cells differ in all.
#[derive(Debug, thiserror::Error)]
#[error(
    "differs from the log in {}, first in row {row}: `{column}` is `{found:.60}`, and the log \
     gives `{due:.60}`",
    counted(*count, "cell")
)]
pub struct WrongCells {
    count: usize,
    row: usize,
    column: String,
    found: String,
    due: String,
}

impl TableDifference {
    /// Whether the table only has too few or too many rows, as it may after the program was killed.
    pub fn is_in_length(&self) -> bool {
        matches!(
            self,
            TableDifference::Missing | TableDifference::Empty | TableDifference::RowCount { .. }
        )
    }

    pub fn is_in_values(&self) -> bool {
        matches!(self, TableDifference::Values(_))
    }
}

/// Compares one stored table with the log. A table that this version of the program wrote must have
/// exactly this version's columns. In a table of another version, only the columns that both
/// versions have are compared.
pub fn compare(stored: &Stored, table: DataTable) -> Result<(), TableDifference> {
    let Ok(bytes) = fs::read(stored.folder.join(table.file_name())) else {
        return Err(TableDifference::Missing);
    };
    let scores = &stored.scores;
    let (without_torn_row, _) = log::split_torn(&bytes);
    let mut reader = reader_of(if scores.ending.is_none() {
        without_torn_row
    } else {
        &bytes
    });
    let mut header = ByteRecord::new();
    if !read_row(&mut reader, &mut header) {
        return Err(TableDifference::Empty);
    }

    let layout = Layout::of(&scores.header);
    let names = layout.names(table);
    let places = places_of_columns(&header, &layout, table, scores.header.program == VERSION)?;
    let due = scores.logged_rows(table);
    let due_rows = scores.rows(table, &layout).take(due);

    let (found, wrong) = compare_rows(reader, due_rows, &places, &names);
    if let Some(wrong) = wrong {
        let is_resaved = !bytes.starts_with(BOM) || !bytes.ends_with(b"\r\n");
        if is_resaved || is_same_number(&wrong.found, &wrong.due) {
            return Err(TableDifference::Reformatted(wrong));
        }
        return Err(TableDifference::Values(wrong));
    }
    if found != due {
        return Err(TableDifference::RowCount { found, due });
    }
    if !bytes.starts_with(BOM) {
        return Err(TableDifference::NoByteOrderMark);
    }
    Ok(())
}

fn reader_of(bytes: &[u8]) -> Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).from_reader(bytes)
}

/// Returns whether there was another row. Reading cannot fail, because the bytes are in memory and a
/// row may have any number of cells.
fn read_row(reader: &mut Reader<&[u8]>, row: &mut ByteRecord) -> bool {
    reader.read_byte_record(row).unwrap_or(false)
}

/// Returns each stored column's index among the columns of this version, if this version has it.
fn places_of_columns(
    header: &ByteRecord,
    layout: &Layout,
    table: DataTable,
    is_by_this_version: bool,
) -> Result<Vec<Option<usize>>, TableDifference> {
    let as_text = |title| str::from_utf8(title).unwrap_or_default();
    let titles: Vec<&str> = header.iter().map(as_text).collect();
    let places = layout.positions_of_stored(table, &titles);
    if places[0].is_none() {
        return Err(TableDifference::Header);
    }
    let in_order: Vec<Option<usize>> = (0..layout.names(table).len()).map(Some).collect();
    if is_by_this_version && places != in_order {
        return Err(TableDifference::Columns);
    }
    Ok(places)
}

/// Returns how many rows the reader has, and which of their cells are wrong.
fn compare_rows<'a>(
    mut reader: Reader<&[u8]>,
    mut due_rows: impl Iterator<Item = DataRow<'a>>,
    places: &[Option<usize>],
    names: &[String],
) -> (usize, Option<WrongCells>) {
    let mut wrong = None;
    let mut count = 0;
    let mut found_row = ByteRecord::new();
    let mut due = String::new();
    while read_row(&mut reader, &mut found_row) {
        count += 1;
        let Some(due_row) = due_rows.next() else {
            continue;
        };
        for (index, &place) in places.iter().enumerate() {
            let Some(place) = place else { continue };
            let found = found_row.get(index).unwrap_or_default();
            due.clear();
            due_row[place].write(&mut due);
            if found != due.as_bytes() {
                let first = wrong.get_or_insert_with(|| WrongCells {
                    count: 0,
                    // The header is row 1.
                    row: count + 1,
                    column: names[place].clone(),
                    found: String::from_utf8_lossy(found).into_owned(),
                    due: due.clone(),
                });
                first.count += 1;
            }
        }
    }
    (count, wrong)
}

fn is_same_number(one: &str, other: &str) -> bool {
    one.parse::<f64>()
        .is_ok_and(|number| other.parse() == Ok(number))
}
