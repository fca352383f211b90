//! Chooses the sheet of a workbook that holds the table, and checks that no other sheet holds more
//! of its rows.

mod cells;
mod file;
mod format;

use file::{SheetEntry, Workbook};

use super::expected::TITLE_ROWS;
use super::header::{HeaderRow, find_header};
use super::sheet::RawRow;
use super::{Body, Error, Expected, RawTable};

/// The first bytes of a zip archive. Both .xlsx and .ods files are zip archives.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// The first bytes of a Microsoft compound file, which is the container of an .xls file.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

/// A row on another sheet looks like a row of the table if two thirds of their cells are alike, and
/// at least this many are.
const MIN_ALIKE_CELLS: usize = 3;

/// A sheet's name and its first rows, which are enough to tell whether it holds the table.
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

    /// Whether the sheet's header row names one of the essential columns.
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
        warnings: vec![],
        lacks_formats: workbook.lacks_formats(),
    };
    let Some(chosen) = choose(&sheets, expected)? else {
        return Ok(table);
    };
    table.body = Body::Sheet(workbook.all_rows(&chosen.name, expected, &mut table.warnings)?);
    for other in sheets.iter().filter(|other| other.name != chosen.name) {
        check_unrelated(other, chosen)?;
        let kind = if other.is_visible {
            "sheet"
        } else {
            "hidden sheet"
        };
        table.warnings.push(format!(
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
        let header = find_header(&top_rows, expected);
        sheets.push(Sheet {
            name,
            is_visible,
            top_rows,
            header,
        });
    }
    Ok(sheets)
}

/// Chooses the sheet that has an essential column, preferring a visible sheet to a hidden one. If
/// no sheet has one, chooses the closest match, so that the caller can say which columns it lacks.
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

/// Fails if `other` seems to continue the table: it is visible, has no header row, and has rows
/// like the table's.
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
        if row.count_alike_cells(model) >= enough {
            return Err(Error::ContinuedOnOtherSheet {
                sheet: other.name.clone(),
                place: row.place_of(&row.cells[0]),
                table_sheet: table.name.clone(),
            });
        }
    }
    Ok(())
}
