//! Exports one Excel workbook, with a sheet for each table and one for the codebook.
//!
//! A workbook is a ZIP archive of XML files. The libraries that write one do so on a single core,
//! and take many times as long as the export to CSV. Here each session's rows are written and
//! compressed on their own, on all cores, and the pieces are then joined.

mod archive;
mod xml;

use std::io;
use std::path::Path;

use archive::{Archive, LargeFile, Piece};

use super::Error;
use super::delimited::{CSV, CsvTables};
use crate::data::{DataSet, DataSetOutcome, Progress};
use crate::engine::measure::{Cell, DataRow, DataTable, Scores, codebook};
use crate::files::OnPath;

/// The most rows that an Excel sheet can hold under its header.
const MAX_ROWS: usize = 1_048_575;
/// The least width of a column in characters. A column with a longer name is as wide as its name.
const MIN_COLUMN_WIDTH: usize = 8;
const CODEBOOK_WIDTHS: [usize; 6] = [8, 30, 10, 12, 30, 120];
/// The position of the codebook among the sheets. Scripts may open a sheet by its number, so the
/// tables that only some studies have come after the codebook.
const CODEBOOK_INDEX: usize = 3;

/// A sheet that is being written.
struct Sheet {
    name: &'static str,
    header: Vec<String>,
    widths: Vec<usize>,
    rows: LargeFile,
    row_count: usize,
}

/// Some rows of a sheet, ready to be added to it.
struct Rows {
    xml: Piece,
    count: usize,
}

pub fn write(
    folder: &Path,
    data_set: &DataSet,
    progress: Progress,
) -> Result<DataSetOutcome, Error> {
    let path = folder.join("hanoi.xlsx");
    let layout = &data_set.layout;
    // A few minutes of the pointer's positions would fill a sheet, so they get a CSV file.
    let is_pointer = |&table: &DataTable| table == DataTable::Pointer;
    let (beside, tables): (Vec<_>, Vec<_>) = layout.tables().into_iter().partition(is_pointer);
    let beside = CsvTables {
        tables: beside,
        layout,
        dialect: CSV,
    };
    let mut files_beside = beside.start(|table| folder.join(table.file_name()))?;
    let mut sheets = Vec::new();
    for &table in &tables {
        let header = layout.names(table);
        let widths = header
            .iter()
            .map(|name| name.len().max(MIN_COLUMN_WIDTH))
            .collect();
        sheets.push(Sheet::new(table.into(), header, widths, folder).cannot("write", &path)?);
    }

    let prepare = |_, scores: Scores| {
        let rows_of = |&table| Rows::of(scores.rows(table, layout));
        let rows = Vec::from_iter(tables.iter().map(rows_of));
        (rows, beside.lines(scores))
    };
    let outcome = data_set.each(progress, prepare, |(of_session, lines)| {
        for ((sheet, rows), &table) in sheets.iter_mut().zip(of_session).zip(&tables) {
            sheet.add(&rows).cannot("write", &path)?;
            if sheet.row_count > MAX_ROWS {
                return Err(Error::TooManyRows {
                    table,
                    limit: MAX_ROWS,
                });
            }
        }
        beside.append(&lines, &mut files_beside)
    })?;

    let codebook = codebook_sheet(&layout.codebook(&[]), folder).cannot("write", &path)?;
    sheets.insert(CODEBOOK_INDEX, codebook);
    save(sheets, &path).cannot("write", &path)?;
    Ok(outcome)
}

fn codebook_sheet(entries: &[codebook::Entry], scratch: &Path) -> io::Result<Sheet> {
    let header = codebook::HEADER.map(String::from).into();
    let mut sheet = Sheet::new("codebook", header, CODEBOOK_WIDTHS.into(), scratch)?;
    let rows = entries
        .iter()
        .map(|entry| entry.iter().map(|text| Cell::from(text.as_str())).collect());
    sheet.add(&Rows::of(rows))?;
    Ok(sheet)
}

fn save(sheets: Vec<Sheet>, path: &Path) -> io::Result<()> {
    let mut archive = Archive::create(path)?;
    let names = Vec::from_iter(sheets.iter().map(|sheet| sheet.name));
    for (name, text) in xml::files_around(&names) {
        archive.add_text(name, &text)?;
    }
    for (number, sheet) in (1..).zip(sheets) {
        let start = xml::start_of_sheet(&sheet.header, &sheet.widths, sheet.row_count);
        archive.add_large(
            &xml::sheet_path(number),
            &start,
            sheet.rows,
            xml::END_OF_SHEET,
        )?;
    }
    archive.finish()
}

impl Sheet {
    fn new(
        name: &'static str,
        header: Vec<String>,
        widths: Vec<usize>,
        scratch: &Path,
    ) -> io::Result<Sheet> {
        Ok(Sheet {
            name,
            header,
            widths,
            rows: LargeFile::new_in(scratch)?,
            row_count: 0,
        })
    }

    fn add(&mut self, rows: &Rows) -> io::Result<()> {
        self.row_count += rows.count;
        self.rows.append(&rows.xml)
    }
}

impl Rows {
    fn of<'a>(rows: impl Iterator<Item = DataRow<'a>>) -> Rows {
        let mut text = String::new();
        let mut count = 0;
        for row in rows {
            xml::write_row(&row, &mut text);
            count += 1;
        }
        Rows {
            xml: Piece::of(&text),
            count,
        }
    }
}
