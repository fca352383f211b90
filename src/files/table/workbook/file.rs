//! Getting the cells of a sheet out of an .xlsx, .xls or .ods file.

use std::io::Cursor;
use std::ops::ControlFlow;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::cells::{Rows, StoredCell, fill_down, place_at};
use crate::files::table::sheet::{RECALCULATE, RawRow};
use crate::files::table::{Error, Expected, MAX_BYTES};

type Bytes<'a> = Cursor<&'a [u8]>;

/// Is given each cell in order, until it breaks or fails.
type Visitor<'a> = dyn FnMut(StoredCell) -> Result<ControlFlow<()>, Error> + 'a;

/// An open .xlsx, .xls or .ods file.
pub struct Workbook<'a> {
    sheets: Sheets<Bytes<'a>>,
    /// An .xlsx file opened again, because one reader gives either formats or formulas.
    formulas: Option<Xlsx<Bytes<'a>>>,
    bytes: &'a [u8],
}

/// A worksheet as the workbook lists it.
pub struct SheetEntry {
    pub name: String,
    pub is_visible: bool,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Workbook<'a>, Error> {
        let sheets = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
            .map_err(Error::CannotOpenWorkbook)?;
        let formulas = match sheets {
            Sheets::Xlsx(_) => Some(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?),
            _ => None,
        };
        Ok(Workbook {
            sheets,
            formulas,
            bytes,
        })
    }

    /// The library reads number formats from .xlsx alone.
    pub fn lacks_formats(&self) -> bool {
        !matches!(self.sheets, Sheets::Xlsx(_))
    }

    /// The sheets that hold cells, as a sheet with a chart or a macro does not.
    pub fn worksheets(&self) -> Vec<SheetEntry> {
        self.sheets
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| SheetEntry {
                name: sheet.name.clone(),
                is_visible: sheet.visible == SheetVisible::Visible,
            })
            .collect()
    }

    /// The first `count` filled rows, and the first cell of the next.
    pub fn top_rows(&mut self, sheet: &str, count: usize) -> Result<Vec<RawRow>, Error> {
        let mut rows = Rows::new(MAX_BYTES);
        self.visit(sheet, &mut |cell| {
            rows.add(&cell)?;
            if rows.row_count() > count {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(rows.into_vec())
    }

    /// Every filled row. What the user should check is added to `notes`.
    pub fn all_rows(
        &mut self,
        sheet: &str,
        expected: &Expected,
        notes: &mut Vec<String>,
    ) -> Result<Vec<RawRow>, Error> {
        let mut rows = Rows::new(expected.max_bytes);
        let mut first_formula = None;
        let mut is_calculated = false;
        self.visit(sheet, &mut |cell| {
            if cell.has_formula {
                first_formula.get_or_insert(cell.place);
                is_calculated |= !cell.holds_placeholder();
            }
            rows.add(&cell)?;
            expected.check_size(rows.row_count(), rows.cell_count())?;
            Ok(ControlFlow::Continue(()))
        })?;
        if !is_calculated && let Some(place) = first_formula {
            notes.push(format!(
                "{place}: every formula is stored as 0 or as nothing. \
                 If it has not been calculated, {RECALCULATE}"
            ));
        }
        if matches!(self.sheets, Sheets::Ods(_)) && has_merged_rows(self.bytes)? {
            let note = "in .ods, a cell that is merged downwards counts only in its first row: \
                        save it as .xlsx";
            notes.push(note.to_owned());
        }
        let mut rows = rows.into_vec();
        for area in self.merged_areas(sheet)? {
            fill_down(&mut rows, area);
        }
        Ok(rows)
    }

    fn visit(&mut self, sheet: &str, visitor: &mut Visitor) -> Result<(), Error> {
        match (&mut self.sheets, &mut self.formulas) {
            (Sheets::Xlsx(values), Some(formulas)) => visit_xlsx(values, formulas, sheet, visitor),
            (sheets, _) => visit_grid(sheets, sheet, visitor),
        }
    }

    fn merged_areas(&mut self, sheet: &str) -> Result<Vec<Dimensions>, Error> {
        match &mut self.sheets {
            Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(sheet).map_err(damaged),
            Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(sheet).map_err(damaged),
            Sheets::Xlsb(_) | Sheets::Ods(_) => Ok(vec![]),
        }
    }
}

/// Reads cell by cell, because one stray cell in a far corner would make a grid enormous. The two
/// readers go through the same cells in step.
fn visit_xlsx(
    values: &mut Xlsx<Bytes>,
    formulas: &mut Xlsx<Bytes>,
    sheet: &str,
    visitor: &mut Visitor,
) -> Result<(), Error> {
    let mut values = values.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut formulas = formulas.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some((cell, style_id)) = values.next_cell_with_style_id().map_err(damaged)? {
        let same_cell = formulas
            .next_cell_with_formula_metadata()
            .map_err(damaged)?;
        let style = values.styles().get(style_id);
        let format = style.and_then(|style| style.number_format.as_ref());
        let stored = StoredCell {
            place: place_at(cell.get_position()),
            value: &Data::from(cell.get_value().clone()),
            format: format.map_or("", |format| &format.format_code),
            has_formula: same_cell.is_some_and(|cell| cell.formula.is_some()),
        };
        if visitor(stored)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// Reads the whole sheet at once, and without its formats.
fn visit_grid(sheets: &mut Sheets<Bytes>, sheet: &str, visitor: &mut Visitor) -> Result<(), Error> {
    let values = sheets.worksheet_range(sheet).map_err(damaged)?;
    let formulas = sheets.worksheet_formula(sheet).map_err(damaged)?;
    let (top, left) = values.start().unwrap_or_default();
    for (row, column, value) in values.used_cells() {
        let position = (top + row as u32, left + column as u32);
        let formula = formulas.get_value(position);
        let stored = StoredCell {
            place: place_at(position),
            value,
            format: "",
            has_formula: formula.is_some_and(|formula| !formula.is_empty()),
        };
        if visitor(stored)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// The library does not tell of an .ods file's merged cells, so its markup is searched for any.
fn has_merged_rows(ods: &[u8]) -> Result<bool, Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(ods)).map_err(damaged)?;
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let markup = std::io::read_to_string(content).map_err(damaged)?;
    let mut spans = markup.split("number-rows-spanned=\"").skip(1);
    Ok(spans.any(|span| !span.starts_with("1\"")))
}

fn damaged(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::DamagedWorkbook(Box::new(cause))
}
