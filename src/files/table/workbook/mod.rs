//! Workbooks: which sheet holds the table, and whether another holds more of it.

mod cells;
mod file;
mod format;

use file::{SheetEntry, Workbook};

use super::header::{HeaderRow, TITLE_ROWS, find_header};
use super::sheet::RawRow;
use super::{Body, Error, Expected, RawTable};

/// The first bytes of a zip archive, which .xlsx and .ods files are.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The first bytes of a compound file, which an .xls file is.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

/// A row is like a row of the table if two thirds of the cells are alike, and at least so many.
const MIN_ALIKE_CELLS: usize = 3;

/// The top of a sheet, which is enough to tell what it is.
struct Sheet {
    name: String,
    is_visible: bool,
    top_rows: Vec<RawRow>,
    header: Option<HeaderRow>,
}

impl Sheet {
    fn known_columns(&self) -> &[&'static str] {
        match &self.header {
            Some(header) => &header.names,
            None => &[],
        }
    }

    /// Whether it has an essential column.
    fn is_table(&self, expected: &Expected) -> bool {
        self.known_columns()
            .iter()
            .any(|name| expected.essential.contains(name))
    }

    fn first_data_row(&self) -> Option<&RawRow> {
        let header = self.header.as_ref()?;
        self.top_rows.get(header.index + 1)
    }
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(COMPOUND_FILE_SIGNATURE)
}

pub(super) fn read(bytes: &[u8], expected: &Expected) -> Result<RawTable, Error> {
    let mut workbook = Workbook::open(bytes)?;
    let sheets = filled_sheets(&mut workbook, expected)?;
    let mut table = RawTable {
        body: Body::Sheet(vec![]),
        usual_mark: None,
        notes: vec![],
        lacks_formats: workbook.lacks_formats(),
    };
    let Some(chosen) = choose(&sheets, expected)? else {
        return Ok(table);
    };
    table.body = Body::Sheet(workbook.all_rows(&chosen.name, expected, &mut table.notes)?);
    for other in sheets.iter().filter(|other| other.name != chosen.name) {
        check_unrelated(other, chosen)?;
        let kind = if other.is_visible {
            "sheet"
        } else {
            "hidden sheet"
        };
        table.notes.push(format!(
            "only the sheet `{}` was read, and not the {kind} `{}`",
            chosen.name, other.name
        ));
    }
    Ok(table)
}

fn filled_sheets(workbook: &mut Workbook, expected: &Expected) -> Result<Vec<Sheet>, Error> {
    let mut sheets = Vec::new();
    for SheetEntry { name, is_visible } in workbook.worksheets() {
        let top_rows = workbook.top_rows(&name, TITLE_ROWS)?;
        if top_rows.is_empty() {
            continue;
        }
        let header = find_header(&top_rows, expected.known);
        sheets.push(Sheet {
            name,
            is_visible,
            top_rows,
            header,
        });
    }
    Ok(sheets)
}

/// The sheet with an essential column, and a visible one before a hidden one. Failing that the
/// nearest, so that what it lacks can be named.
fn choose<'a>(sheets: &'a [Sheet], expected: &Expected) -> Result<Option<&'a Sheet>, Error> {
    let with_header = sheets.iter().filter(|sheet| sheet.header.is_some());
    let best = with_header.max_by_key(|sheet| {
        let known_columns = sheet.known_columns().len();
        (sheet.is_table(expected), sheet.is_visible, known_columns)
    });
    let Some(best) = best else {
        return Ok(None);
    };
    let tables: Vec<&Sheet> = sheets
        .iter()
        .filter(|sheet| sheet.is_table(expected) && sheet.is_visible == best.is_visible)
        .collect();
    if let [first, second, ..] = tables[..] {
        return Err(Error::TwoTables {
            first: first.name.clone(),
            second: second.name.clone(),
        });
    }
    Ok(Some(best))
}

/// A visible sheet with no header, whose rows are like the table's, is more of the table.
fn check_unrelated(other: &Sheet, table: &Sheet) -> Result<(), Error> {
    if !other.is_visible || other.header.is_some() {
        return Ok(());
    }
    let Some(model) = table.first_data_row() else {
        return Ok(());
    };
    let two_thirds = (2 * model.cells.len()).div_ceil(3);
    let enough = two_thirds.max(MIN_ALIKE_CELLS);
    for row in &other.top_rows {
        if row.likeness(model) >= enough {
            return Err(Error::ContinuedOnOtherSheet {
                sheet: other.name.clone(),
                place: row.place_of(&row.cells[0]),
                table_sheet: table.name.clone(),
            });
        }
    }
    Ok(())
}
