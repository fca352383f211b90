//! Exports the tables as CSV files, with commas or with semicolons.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Error, write};
use crate::base::csv_text::{self, BOM};
use crate::data::{DataSet, DataSetOutcome, Progress};
use crate::engine::measure::{CsvStyle, DataTable, Layout, Scores, codebook};
use crate::files::OnPath;

/// The conventions that a CSV file follows.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub style: CsvStyle,
    pub has_bom: bool,
}

pub const CSV: Dialect = Dialect {
    style: CsvStyle::COMMAS,
    has_bom: true,
};
pub const CSV2: Dialect = Dialect {
    style: CsvStyle {
        delimiter: b';',
        has_decimal_comma: true,
    },
    has_bom: true,
};

/// A set of tables, and the CSV dialect to write them in.
pub struct CsvTables<'a> {
    pub tables: Vec<DataTable>,
    pub layout: &'a Layout,
    pub dialect: Dialect,
}

/// The lines that one session adds to each of the tables. Those of pointer.csv are too many to hold,
/// and are made from the scores as they are written.
pub struct SessionLines {
    lines: Vec<Vec<u8>>,
    traced: Option<Scores>,
}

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
        let codebook = codebook::csv(&self.layout.codebook(&[]), self.dialect.style.delimiter);
        write::bytes(&folder.join(codebook::FILE), codebook)?;
        self.start(|table| folder.join(table.file_name()))
    }

    /// Creates each table's file, and writes its header row.
    pub fn start(&self, path_of: impl Fn(DataTable) -> PathBuf) -> Result<TableFiles, Error> {
        let bom = if self.dialect.has_bom { BOM } else { b"" };
        let mut files = Vec::new();
        for &table in &self.tables {
            let path = path_of(table);
            let header =
                csv_text::delimited(self.dialect.style.delimiter, [self.layout.names(table)]);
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
            |_, scores| self.lines(scores),
            |lines| self.append(&lines, &mut files),
        )
    }

    pub fn lines(&self, scores: Scores) -> SessionLines {
        let of_table = |&table| {
            let mut lines = Vec::new();
            if table != DataTable::Pointer {
                let written = self.write_lines(table, &scores, &mut lines);
                written.expect("memory takes any row");
            }
            lines
        };
        SessionLines {
            lines: self.tables.iter().map(of_table).collect(),
            traced: self.tables.contains(&DataTable::Pointer).then_some(scores),
        }
    }

    pub fn append(&self, session: &SessionLines, files: &mut TableFiles) -> Result<(), Error> {
        let tables = self.tables.iter().zip(&session.lines);
        for ((&table, lines), (path, file)) in tables.zip(&mut files.0) {
            let written = match (table, &session.traced) {
                (DataTable::Pointer, Some(scores)) => self.write_lines(table, scores, file),
                _ => file.write_all(lines),
            };
            written.cannot("write", path)?;
        }
        Ok(())
    }

    fn write_lines(
        &self,
        table: DataTable,
        scores: &Scores,
        out: &mut impl Write,
    ) -> io::Result<()> {
        scores.write_lines(table, 0..usize::MAX, self.layout, self.dialect.style, out)
    }
}
