//! Exports one Excel workbook, with a sheet for each table and one for the codebook.

use std::path::{Path, PathBuf};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::Error;
use crate::data::{DataSet, DataSetOutcome, Progress};
use crate::engine::measure::{Cell, Layout, Scores, codebook};
use crate::files::OnPath;
use crate::files::panics;

/// The most rows that an Excel sheet can hold under its header.
const MAX_ROWS: u32 = 1_048_575;
/// The least width of a column in characters, before padding. A column with a longer name is as
/// wide as its name.
const MIN_COLUMN_WIDTH: usize = 8;
const COLUMN_PADDING: f64 = 2.0;
const MAX_CODEBOOK_COLUMN_PIXELS: u32 = 900;
/// The position of the codebook among the sheets. Scripts may open a sheet by its number, so the
/// tables that only some studies have come after the codebook.
const CODEBOOK_INDEX: usize = 3;

/// A workbook that is being written.
struct Book<'a> {
    path: PathBuf,
    layout: &'a Layout,
    workbook: Workbook,
    /// How many rows each table has so far, in the order of the sheets.
    row_counts: Vec<u32>,
}

pub fn write(
    folder: &Path,
    data_set: &DataSet,
    progress: Progress,
) -> Result<DataSetOutcome, Error> {
    let path = folder.join("hanoi.xlsx");
    let mut book = writing(&path, || Book::new(&path, &data_set.layout))?;
    let add = |scores| writing(&path, || book.add(&scores));
    let outcome = data_set.each(progress, |_, scores| scores, add)?;
    writing(&path, || book.finish())?;
    Ok(outcome)
}

/// Runs one step of writing the workbook, and turns a panic into an error. The library keeps each
/// sheet in a temporary file, and panics if it cannot write that file.
fn writing<T>(path: &Path, step: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    // The library's message has the operating system's own message inside it, in quotes.
    let cause = |message: String| message.rsplit('"').nth(1).unwrap_or(&message).to_owned();
    panics::caught(step).map_err(cause).cannot("write", path)?
}

impl<'a> Book<'a> {
    fn new(path: &Path, layout: &'a Layout) -> Result<Book<'a>, Error> {
        let mut book = Book {
            path: path.to_owned(),
            layout,
            workbook: Workbook::new(),
            row_counts: vec![0; layout.tables().len()],
        };
        book.add_sheets(&path.with_file_name(""))
            .cannot("write", path)?;
        Ok(book)
    }

    fn add_sheets(&mut self, scratch: &Path) -> Result<(), XlsxError> {
        self.workbook.set_tempdir(scratch)?;
        // The real date could reveal when a participant was run, and would make the bytes of each
        // export differ.
        let no_date = ExcelDateTime::from_ymd(1980, 1, 1)?;
        let properties = DocProperties::new().set_creation_datetime(&no_date);
        self.workbook.set_properties(&properties);
        for table in self.layout.tables() {
            let sheet = self.workbook.add_worksheet_with_constant_memory()?;
            start_sheet(sheet, table.into(), &self.layout.names(table))?;
        }
        let sheet = self.workbook.add_worksheet();
        start_sheet(sheet, "codebook", &codebook::HEADER.map(String::from))?;
        sheet.write_row_matrix(1, 0, self.layout.codebook(&[]))?;
        sheet.set_autofit_max_width(MAX_CODEBOOK_COLUMN_PIXELS);
        sheet.autofit();
        Ok(())
    }

    fn add(&mut self, scores: &Scores) -> Result<(), Error> {
        let as_text = Format::new().set_num_format("@");
        for (index, table) in self.layout.tables().into_iter().enumerate() {
            let row_count = &mut self.row_counts[index];
            let sheet = self
                .workbook
                .worksheet_from_index(index)
                .cannot("write", &self.path)?;
            for row in scores.rows(table, self.layout) {
                if *row_count == MAX_ROWS {
                    return Err(Error::TooManyRows {
                        table,
                        limit: MAX_ROWS,
                    });
                }
                *row_count += 1;
                write_row(sheet, *row_count, &row, &as_text).cannot("write", &self.path)?;
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<(), Error> {
        self.workbook.worksheets_mut()[CODEBOOK_INDEX..].rotate_right(1);
        self.workbook.save(&self.path).cannot("write", &self.path)?;
        Ok(())
    }
}

/// Names a sheet, and gives it a bold header row that stays in view when the sheet is scrolled.
fn start_sheet(sheet: &mut Worksheet, name: &str, header: &[String]) -> Result<(), XlsxError> {
    sheet.set_name(name)?;
    sheet.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, header, &Format::new().set_bold())?;
    for (column, title) in (0..).zip(header) {
        let width = title.len().max(MIN_COLUMN_WIDTH) as f64 + COLUMN_PADDING;
        sheet.set_column_width(column, width)?;
    }
    Ok(())
}

fn write_row(
    sheet: &mut Worksheet,
    row: u32,
    cells: &[Cell],
    as_text: &Format,
) -> Result<(), XlsxError> {
    for (column, cell) in (0..).zip(cells) {
        if let Some(number) = cell.number() {
            sheet.write_number(row, column, number)?;
        } else if let Cell::Text(text) = cell {
            // Excel never runs a text cell as a formula, so the text needs no apostrophe in front.
            // The text format stops Excel from turning 007 into 7 when the cell is edited.
            sheet.write_string_with_format(row, column, text.as_ref(), as_text)?;
        } else if *cell != Cell::Empty {
            // Timestamps are written as text too, because Excel's dates have no UTC offset and no
            // microseconds.
            sheet.write_string(row, column, cell.text())?;
        }
    }
    Ok(())
}
