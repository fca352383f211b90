//! Reads the cells of a sheet from an .xlsx, .xls or .ods file, using calamine.

use std::io::Cursor;
use std::ops::ControlFlow;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::cells::{FilledRows, StoredCell, fill_down, place_at};
use crate::files::table::sheet::{RECALCULATE, RawRow};
use crate::files::table::{Error, Expected, MAX_BYTES};

type Bytes<'a> = Cursor<&'a [u8]>;

/// A function that is called with each cell of a sheet in order, until it returns `Break` or an
/// error.
type Visitor<'a> = dyn FnMut(StoredCell) -> Result<ControlFlow<()>, Error> + 'a;

/// An open .xlsx, .xls or .ods file.
pub struct Workbook<'a> {
    sheets: Sheets<Bytes<'a>>,
    /// A second reader of an .xlsx file, because one calamine reader gives either number formats or
    /// formulas, but not both.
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

    /// Whether the number formats are unknown. calamine reads them only from .xlsx files.
    pub fn lacks_formats(&self) -> bool {
        !matches!(self.sheets, Sheets::Xlsx(_))
    }

    /// Lists the sheets that hold cells, leaving out chart sheets and macro sheets.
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

    /// Reads a sheet's first `count` filled rows, and the first cell of the next row.
    pub fn top_rows(&mut self, sheet: &str, count: usize) -> Result<Vec<RawRow>, Error> {
        let mut rows = FilledRows::new(MAX_BYTES);
        self.visit(sheet, &mut |cell| {
            rows.add(&cell)?;
            if rows.row_count() > count {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(rows.into_vec())
    }

    /// Reads every filled row of a sheet. Anything that the user should check is added to
    /// `warnings`.
    pub fn all_rows(
        &mut self,
        sheet: &str,
        expected: &Expected,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<RawRow>, Error> {
        let mut rows = FilledRows::new(expected.max_bytes);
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
            warnings.push(format!(
                "{place}: every formula is stored as 0 or as nothing. \
                 If the formulas have not been calculated, {RECALCULATE}"
            ));
        }
        if matches!(self.sheets, Sheets::Ods(_)) && has_merged_rows(self.bytes)? {
            let warning = "in .ods, a cell that is merged downwards counts only in its first row: \
                        save the workbook as .xlsx";
            warnings.push(warning.to_owned());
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

/// Reads an .xlsx sheet cell by cell, because one stray cell in a far corner would make a grid of
/// the whole sheet enormous. The two readers move through the same cells together.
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

/// Reads a whole .xls or .ods sheet at once, without its number formats.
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

/// Whether any cell of an .ods file is merged across rows. calamine does not report merged cells
/// for .ods, so this searches the file's XML for the attribute that marks them.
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
