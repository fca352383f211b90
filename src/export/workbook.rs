//! One Excel workbook: a sheet for each table, and the codebook.

use std::path::{Path, PathBuf};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::Writer;
use crate::error::{Error, OnPath, Result};
use crate::measure::{Cell, DataTable, Layout, Scores, codebook};

const MAX_ROWS: u32 = 1_048_575;

pub struct Book<'a> {
    path: PathBuf,
    layout: &'a Layout,
    workbook: Workbook,
    /// How many rows each table has so far.
    lengths: [u32; 3],
}

impl<'a> Book<'a> {
    pub fn new(folder: &Path, layout: &'a Layout) -> Result<Book<'a>> {
        let mut book = Book {
            path: folder.join("hanoi.xlsx"),
            layout,
            workbook: Workbook::new(),
            lengths: [0; 3],
        };
        book.add_sheets(folder).cannot("write", &book.path)?;
        Ok(book)
    }

    fn add_sheets(&mut self, scratch: &Path) -> Result<(), XlsxError> {
        self.workbook.set_tempdir(scratch)?;
        for table in DataTable::ALL {
            head(
                self.workbook.add_worksheet_with_constant_memory()?,
                table.into(),
                &self.layout.names(table),
            )?;
        }
        let sheet = self.workbook.add_worksheet();
        head(sheet, "codebook", &codebook::HEADER.map(String::from))?;
        sheet
            .write_row_matrix(1, 0, self.layout.codebook(&[]))?
            .set_autofit_max_width(900)
            .autofit();
        Ok(())
    }
}

fn head(sheet: &mut Worksheet, name: &str, columns: &[String]) -> Result<(), XlsxError> {
    sheet
        .set_name(name)?
        .set_freeze_panes(1, 0)?
        .write_row_with_format(0, 0, columns, &Format::new().set_bold())?;
    (0..).zip(columns).try_for_each(|(column, name)| {
        sheet
            .set_column_width(column, name.len().max(8) as f64 + 2.0)
            .map(drop)
    })
}

fn write_row(
    sheet: &mut Worksheet,
    row: u32,
    cells: &[Cell],
    as_text: &Format,
) -> Result<(), XlsxError> {
    for (column, cell) in (0..).zip(cells) {
        match (cell, cell.number()) {
            (Cell::Empty, _) => continue,
            (_, Some(number)) => sheet.write_number(row, column, number)?,
            // A text cell is never run, so it needs no guard. The format keeps 007 as it is when it is edited.
            (Cell::Text(text), _) => {
                sheet.write_string_with_format(row, column, &**text, as_text)?
            }
            // Excel's dates have no UTC offset and no microseconds.
            _ => sheet.write_string(row, column, cell.text())?,
        };
    }
    Ok(())
}

impl Writer for Book<'_> {
    fn add(&mut self, scores: &Scores) -> Result<()> {
        let as_text = Format::new().set_num_format("@");
        for (index, (table, length)) in DataTable::ALL
            .into_iter()
            .zip(&mut self.lengths)
            .enumerate()
        {
            let sheet = self
                .workbook
                .worksheet_from_index(index)
                .cannot("write", &self.path)?;
            for row in scores.rows(table, self.layout) {
                if *length == MAX_ROWS {
                    return Err(Error::Input(format!(
                        "`{table}` has more than Excel's {MAX_ROWS} rows: use --format csv"
                    )));
                }
                *length += 1;
                write_row(sheet, *length, &row, &as_text).cannot("write", &self.path)?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.workbook.save(&self.path).cannot("write", &self.path)
    }
}
