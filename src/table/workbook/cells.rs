//! The cells of a workbook's sheets, as the person who made it sees them.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::format::as_shown;
use crate::table::sheet::{Content, RawRow, place};
use crate::table::{Expected, MAX_BYTES};

type Bytes<'a> = Cursor<&'a [u8]>;

/// An open .xlsx, .xls or .ods file.
pub struct Workbook<'a> {
    sheets: Sheets<Bytes<'a>>,
    /// An .xlsx file opened again, because one reader gives either formats or formulas.
    formulas: Option<Xlsx<Bytes<'a>>>,
    bytes: &'a [u8],
}

/// A cell as the file has it.
struct StoredCell<'a> {
    /// Row and column, from 0.
    position: (u32, u32),
    value: &'a Data,
    format: &'a str,
    has_formula: bool,
}

impl<'a> Workbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Workbook<'a>, String> {
        let sheets = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(
            |_| "this workbook is damaged or has a password: save it again as .xlsx or CSV",
        )?;
        let formulas = matches!(sheets, Sheets::Xlsx(_)).then(|| Xlsx::new(Cursor::new(bytes)));
        Ok(Workbook {
            sheets,
            formulas: formulas.transpose().map_err(unreadable)?,
            bytes,
        })
    }

    /// The library reads number formats from .xlsx alone.
    pub fn lacks_formats(&self) -> bool {
        self.formulas.is_none()
    }

    /// Each worksheet's name, and whether it is visible.
    pub fn sheets(&self) -> Vec<(String, bool)> {
        let worksheets = self
            .sheets
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet);
        worksheets
            .map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible))
            .collect()
    }

    pub fn top_rows(&mut self, sheet: &str, count: usize) -> Result<Vec<RawRow>, String> {
        let mut rows = Rows::default();
        self.visit(sheet, &mut |cell| {
            rows.add(&cell)?;
            Ok(rows.rows.len() <= count)
        })?;
        Ok(rows.rows)
    }

    pub fn all_rows(
        &mut self,
        sheet: &str,
        expected: &Expected,
        notes: &mut Vec<String>,
    ) -> Result<Vec<RawRow>, String> {
        let mut rows = Rows::default();
        let mut first_formula = None;
        let mut is_calculated = false;
        self.visit(sheet, &mut |cell| {
            if cell.has_formula {
                first_formula.get_or_insert(cell.position);
                is_calculated |= !is_placeholder(cell.value);
            }
            rows.add(&cell)?;
            expected
                .check_size(rows.rows.len(), rows.cells)
                .map(|()| true)
        })?;
        if let Some((row, column)) = first_formula.filter(|_| !is_calculated) {
            notes.push(format!(
                "{}: every formula is stored as 0 or as nothing. If it has not been calculated, {RECALCULATE}",
                place(row as usize + 1, column as usize)
            ));
        }
        if matches!(self.sheets, Sheets::Ods(_)) && has_merged_rows(self.bytes)? {
            notes.push(
                "in .ods, a cell that is merged downwards counts only in its first row: save it as .xlsx"
                    .into(),
            );
        }
        for area in self.merged_areas(sheet)? {
            fill_down(&mut rows.rows, area);
        }
        Ok(rows.rows)
    }

    /// Gives `take` each cell in order, for as long as it answers true.
    fn visit(
        &mut self,
        sheet: &str,
        take: &mut dyn FnMut(StoredCell) -> Result<bool, String>,
    ) -> Result<(), String> {
        if let (Sheets::Xlsx(values), Some(formulas)) = (&mut self.sheets, &mut self.formulas) {
            // Cell by cell, because one stray cell in a far corner would make a grid enormous.
            let mut values = values.worksheet_cells_reader(sheet).map_err(unreadable)?;
            let mut formulas = formulas.worksheet_cells_reader(sheet).map_err(unreadable)?;
            while let Some((cell, style)) = values.next_cell_with_style_id().map_err(unreadable)? {
                let twin = formulas
                    .next_cell_with_formula_metadata()
                    .map_err(unreadable)?;
                let format = values
                    .styles()
                    .get(style)
                    .and_then(|style| style.number_format.as_ref());
                let filled = StoredCell {
                    position: cell.get_position(),
                    value: &cell.get_value().clone().into(),
                    format: format.map_or("", |format| &format.format_code),
                    has_formula: twin.is_some_and(|twin| twin.formula.is_some()),
                };
                if !take(filled)? {
                    break;
                }
            }
            return Ok(());
        }
        let values = self.sheets.worksheet_range(sheet).map_err(unreadable)?;
        let formulas = self.sheets.worksheet_formula(sheet).map_err(unreadable)?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            let position = (top + row as u32, left + column as u32);
            let has_formula = formulas
                .get_value(position)
                .is_some_and(|formula| !formula.is_empty());
            if !take(StoredCell {
                position,
                value,
                format: "",
                has_formula,
            })? {
                break;
            }
        }
        Ok(())
    }

    fn merged_areas(&mut self, sheet: &str) -> Result<Vec<Dimensions>, String> {
        match &mut self.sheets {
            Sheets::Xlsx(workbook) => workbook
                .merge_cells_by_sheet_name(sheet)
                .map_err(unreadable),
            Sheets::Xls(workbook) => workbook
                .merge_cells_by_sheet_name(sheet)
                .map_err(unreadable),
            Sheets::Xlsb(_) | Sheets::Ods(_) => Ok(vec![]),
        }
    }
}

const RECALCULATE: &str = "open the workbook in a spreadsheet, recalculate it and save it";

/// What programs that write formulas without calculating them store as the result.
fn is_placeholder(value: &Data) -> bool {
    matches!(value, Data::Empty | Data::Float(0.0)) || *value == ""
}

/// Cells gathered into rows, with how much they hold.
#[derive(Default)]
struct Rows {
    rows: Vec<RawRow>,
    cells: usize,
    bytes: u64,
}

impl Rows {
    fn add(&mut self, cell: &StoredCell) -> Result<(), String> {
        let Some(content) = cell.content() else {
            return Ok(());
        };
        self.cells += 1;
        self.bytes += content.text().len() as u64 + 1;
        if self.bytes > MAX_BYTES {
            return Err(format!(
                "a sheet holds more than the limit of {} MB",
                MAX_BYTES / 1_000_000
            ));
        }
        let number = cell.position.0 as usize + 1;
        let entry = (cell.position.1 as usize, content);
        match self.rows.last_mut() {
            Some(row) if row.number == number => row.cells.push(entry),
            _ => self.rows.push(RawRow {
                number,
                cells: vec![entry],
            }),
        }
        Ok(())
    }
}

impl StoredCell<'_> {
    fn content(&self) -> Option<Content> {
        let number = |number: f64| Content::Number(number, as_shown(number, self.format));
        let unusable = |why: String| Some(Content::Unusable(why));
        match self.value {
            Data::Empty if self.has_formula => {
                unusable(format!("a formula with no stored value: {RECALCULATE}"))
            }
            Data::Empty => None,
            Data::String(text) => Content::from_text(text),
            Data::Int(whole) => Some(number(*whole as f64)),
            Data::Float(value) => Some(number(*value)),
            Data::Bool(flag) => Some(Content::Text(flag.to_string())),
            Data::Error(error) => unusable(format!("the error {error}")),
            // No column takes a date, and its serial number would pass for a value.
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => unusable(
                "a date or a time: format the cell as text or as a number, and type it again"
                    .into(),
            ),
        }
    }
}

/// A cell that is merged downwards is stored in its first row only, and meant for them all.
fn fill_down(rows: &mut [RawRow], area: Dimensions) {
    let column = area.start.1 as usize;
    let first = rows.partition_point(|row| row.number <= area.start.0 as usize);
    let Some((top, below)) = rows[first..].split_first_mut() else {
        return;
    };
    let Some(content) = top
        .cell(column)
        .filter(|_| top.number == area.start.0 as usize + 1)
    else {
        return;
    };
    for row in below
        .iter_mut()
        .take_while(|row| row.number <= area.end.0 as usize + 1)
    {
        if let Err(index) = row
            .cells
            .binary_search_by_key(&column, |(column, _)| *column)
        {
            row.cells.insert(index, (column, content.clone()));
        }
    }
}

/// The library does not tell of an .ods file's merged cells, so its markup is searched for any.
fn has_merged_rows(ods: &[u8]) -> Result<bool, String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(ods)).map_err(unreadable)?;
    let markup = std::io::read_to_string(archive.by_name("content.xml").map_err(unreadable)?)
        .map_err(unreadable)?;
    Ok(markup
        .split("number-rows-spanned=\"")
        .skip(1)
        .any(|count| !count.starts_with("1\"")))
}

fn unreadable(cause: impl Display) -> String {
    format!("this workbook is damaged: {cause}")
}
