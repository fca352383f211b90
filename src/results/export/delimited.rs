//! Exports the tables as CSV files, with commas or with semicolons.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Error, write};
use crate::base::csv_text::{self, BOM};
use crate::data::{DataSet, DataSetOutcome, Progress};
use crate::engine::measure::{DataTable, Layout, Scores, codebook, csv_lines};
use crate::files::OnPath;

/// The conventions that a CSV file follows.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub has_decimal_comma: bool,
    pub has_bom: bool,
}

pub const CSV: Dialect = Dialect {
    delimiter: b',',
    has_decimal_comma: false,
    has_bom: true,
};
pub const CSV2: Dialect = Dialect {
    delimiter: b';',
    has_decimal_comma: true,
    has_bom: true,
};

/// A set of tables, and the CSV dialect to write them in.
pub struct CsvTables<'a> {
    pub tables: Vec<DataTable>,
    pub layout: &'a Layout,
    pub dialect: Dialect,
}

/// The lines that one session adds to each of the tables.
pub struct SessionLines(Vec<Vec<u8>>);

/// The path and the open file of each of the tables.
pub struct TableFiles(Vec<(PathBuf, File)>);

/// Writes every table and the codebook to `folder`.
pub fn write(
    folder: &Path,
    data_set: &DataSet,
    dialect: Dialect,
    progress: Progress,
) -> Result<DataSetOutcome, Error> {
    let tables = CsvTables::all(&data_set.layout, dialect);
    let files = tables.start_with_codebook(folder)?;
    tables.fill(files, data_set, progress)
}

impl<'a> CsvTables<'a> {
    pub fn all(layout: &'a Layout, dialect: Dialect) -> CsvTables<'a> {
        CsvTables {
            tables: layout.tables(),
            layout,
            dialect,
        }
    }

    /// Writes the codebook to `folder`, and creates each table's file there with its header row.
    pub fn start_with_codebook(&self, folder: &Path) -> Result<TableFiles, Error> {
        let codebook = codebook::csv(&self.layout.codebook(&[]), self.dialect.delimiter);
        write::bytes(&folder.join(codebook::FILE), codebook)?;
        self.start(|table| folder.join(table.file_name()))
    }

    /// Creates each table's file, and writes its header row.
    pub fn start(&self, path_of: impl Fn(DataTable) -> PathBuf) -> Result<TableFiles, Error> {
        let bom = if self.dialect.has_bom { BOM } else { b"" };
        let mut files = Vec::new();
        for &table in &self.tables {
            let path = path_of(table);
            let header = csv_text::delimited(self.dialect.delimiter, [self.layout.names(table)]);
            let mut file = write::create(&path)?;
            file.write_all(&[bom, &header].concat())
                .cannot("write", &path)?;
            files.push((path, file));
        }
        Ok(TableFiles(files))
    }

    /// Appends every session's rows to the tables' files.
    pub fn fill(
        &self,
        mut files: TableFiles,
        data_set: &DataSet,
        progress: Progress,
    ) -> Result<DataSetOutcome, Error> {
        data_set.each(
            progress,
            |_, scores| self.lines(&scores),
            |lines| files.append(&lines),
        )
    }

    pub fn lines(&self, scores: &Scores) -> SessionLines {
        let Dialect {
            delimiter,
            has_decimal_comma,
            ..
        } = self.dialect;
        let of_table = |&table| {
            let rows = scores.rows(table, self.layout);
            csv_lines(rows, delimiter, has_decimal_comma)
        };
        SessionLines(self.tables.iter().map(of_table).collect())
    }
}

impl TableFiles {
    pub fn append(&mut self, lines: &SessionLines) -> Result<(), Error> {
        for ((path, file), bytes) in self.0.iter_mut().zip(&lines.0) {
            file.write_all(bytes).cannot("write", path)?;
        }
        Ok(())
    }
}
