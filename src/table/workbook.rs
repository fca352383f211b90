//! Excel workbooks.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::{MAX_BYTES, RawRow, find_header, letters, raw_row};

/// The filled rows of the one sheet that has a header.
pub fn rows(bytes: &[u8], known: &[&'static str]) -> Result<Vec<RawRow>, String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut found: Option<(String, Vec<RawRow>)> = None;
    for name in workbook.sheet_names() {
        let rows = sheet(&mut workbook, &name)?;
        if find_header(&rows, known).is_none() {
            continue;
        }
        if let Some((other, _)) = found {
            return Err(format!("the sheets `{other}` and `{name}` both look like the table: keep only one"));
        }
        found = Some((name, rows));
    }
    Ok(found.map(|(_, rows)| rows).unwrap_or_default())
}

/// Reads cell by cell, because one stray cell in a far corner would make a dense grid enormous.
fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Vec<RawRow>, String> {
    let mut reader = match workbook.worksheet_cells_reader(name) {
        Err(XlsxError::NotAWorksheet(_)) => return Ok(vec![]),
        reader => reader.map_err(unreadable)?,
    };
    let mut cells = Vec::new();
    let mut unpacked = 0;
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        let (row, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::String(text) => text.clone(),
            DataRef::SharedString(text) => (*text).to_owned(),
            DataRef::Int(number) => number.to_string(),
            DataRef::Float(number) => number.to_string(),
            DataRef::Bool(flag) => flag.to_string(),
            DataRef::Error(error) => {
                return Err(format!("row {row}, column {}: holds {error}", letters(column)));
            }
            // No column takes a date, and its serial number would pass for a value.
            _ => "(a date or time)".to_owned(),
        };
        unpacked += text.len() as u64 + 1;
        if unpacked > MAX_BYTES {
            return Err(format!(
                "the sheet `{name}` holds more than the limit of {} MB",
                MAX_BYTES / 1_000_000
            ));
        }
        cells.push((row, column, text));
    }
    let rows = cells.chunk_by(|a, b| a.0 == b.0);
    Ok(rows
        .filter_map(|row| raw_row(row[0].0, row.iter().map(|(_, column, text)| (*column, text))))
        .collect())
}

fn unreadable(cause: XlsxError) -> String {
    format!("this is not a readable .xlsx workbook: {cause}")
}
