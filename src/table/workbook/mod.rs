//! Workbooks: which sheet holds the table, and whether another holds more of it.

mod cells;
mod format;

use cells::Workbook;

use super::sheet::{Header, RawRow, TITLE_ROWS, find_header, place};
use super::{Expected, Found};

/// The top of a sheet, which is enough to tell what it is.
struct Sheet {
    name: String,
    is_visible: bool,
    top: Vec<RawRow>,
    header: Option<Header>,
}

/// By its first bytes: a zip archive (.xlsx, .ods) or a compound file (.xls).
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

pub(super) fn read(bytes: &[u8], expected: &Expected) -> Result<Found, String> {
    let mut workbook = Workbook::open(bytes)?;
    let mut sheets = Vec::new();
    for (name, is_visible) in workbook.sheets() {
        let top = workbook.top_rows(&name, TITLE_ROWS)?;
        let header = find_header(&top, expected.known);
        sheets.push(Sheet {
            name,
            is_visible,
            top,
            header,
        });
    }
    sheets.retain(|sheet| !sheet.top.is_empty());
    let mut found = Found {
        rows: vec![],
        usual_mark: None,
        notes: vec![],
        lacks_formats: workbook.lacks_formats(),
    };
    let Some(chosen) = choose(&sheets, expected)? else {
        return Ok(found);
    };
    found.rows = workbook.all_rows(&chosen.name, expected, &mut found.notes)?;
    for other in sheets.iter().filter(|other| other.name != chosen.name) {
        check_unrelated(other, chosen)?;
        let kind = if other.is_visible {
            "sheet"
        } else {
            "hidden sheet"
        };
        found.notes.push(format!(
            "only the sheet `{}` was read, and not the {kind} `{}`",
            chosen.name, other.name
        ));
    }
    Ok(found)
}

/// The sheet with an essential column, and a visible one before a hidden one. Failing that the nearest, so that
/// what it lacks can be named.
fn choose<'a>(sheets: &'a [Sheet], expected: &Expected) -> Result<Option<&'a Sheet>, String> {
    let is_table = |sheet: &Sheet| {
        sheet
            .names()
            .iter()
            .any(|name| expected.essential.contains(name))
    };
    let with_header = || sheets.iter().filter(|sheet| sheet.header.is_some());
    let best =
        with_header().max_by_key(|sheet| (is_table(sheet), sheet.is_visible, sheet.names().len()));
    let Some(best) = best else { return Ok(None) };
    let rivals =
        with_header().filter(|sheet| is_table(sheet) && sheet.is_visible == best.is_visible);
    match Vec::from_iter(rivals)[..] {
        [first, second, ..] => Err(format!(
            "the sheets `{}` and `{}` both look like the table: join them, or hide one",
            first.name, second.name
        )),
        _ => Ok(Some(best)),
    }
}

/// A sheet with no header, whose rows are like the table's, is more of the table.
fn check_unrelated(other: &Sheet, table: &Sheet) -> Result<(), String> {
    let first_data_row = table
        .header
        .as_ref()
        .and_then(|header| table.top.get(header.index + 1));
    let Some(model) = first_data_row.filter(|_| other.is_visible && other.header.is_none()) else {
        return Ok(());
    };
    let enough = (2 * model.cells.len()).div_ceil(3).max(3);
    match other.top.iter().find(|row| row.likeness(model) >= enough) {
        Some(row) => Err(format!(
            "the sheet `{}`, {}: this looks like more rows of `{}`, with no header. Join the two, or hide one",
            other.name,
            place(row.number, row.cells[0].0),
            table.name
        )),
        None => Ok(()),
    }
}

impl Sheet {
    fn names(&self) -> &[&'static str] {
        self.header.as_ref().map_or(&[], |header| &header.names)
    }
}
