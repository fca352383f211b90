//! Tables as text.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::Error;
use super::{Writer, output};
use crate::files::OnPath;
use crate::measure::{Cell, DataTable, Layout, Scores, codebook};
use crate::table::write::{self, BOM};

const BUFFER_BYTES: usize = 256 * 1024;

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

impl Dialect {
    /// Replaces `text` with the cell's, so that one buffer can serve all cells.
    fn spell(self, cell: &Cell, text: &mut String) {
        text.clear();
        cell.write(text);
        if self.has_decimal_comma && matches!(cell, Cell::Number(_) | Cell::Time(_)) {
            *text = text.replace('.', ",");
        }
    }
}

/// Tables that are being written, each to a file of its own.
pub struct Tables<'a> {
    layout: &'a Layout,
    dialect: Dialect,
    files: Vec<TableFile>,
}

struct TableFile {
    table: DataTable,
    path: PathBuf,
    writer: csv::Writer<BufWriter<File>>,
}

impl<'a> Tables<'a> {
    /// Writes the codebook, and starts the tables beside it.
    pub fn with_codebook(
        folder: &Path,
        tables: Vec<DataTable>,
        layout: &'a Layout,
        dialect: Dialect,
    ) -> Result<Tables<'a>, Error> {
        let codebook = codebook::csv(&layout.codebook(&[]), dialect.delimiter);
        output::write(&folder.join(codebook::FILE), codebook)?;
        let tables = tables.into_iter();
        let paths = tables.map(|table| (table, folder.join(table.file_name())));
        Tables::new(paths, layout, dialect)
    }

    /// Starts each table's file with its header.
    pub fn new(
        paths: impl IntoIterator<Item = (DataTable, PathBuf)>,
        layout: &'a Layout,
        dialect: Dialect,
    ) -> Result<Tables<'a>, Error> {
        let mut files = Vec::new();
        for (table, path) in paths {
            let mut file = BufWriter::with_capacity(BUFFER_BYTES, output::create(&path)?);
            if dialect.has_bom {
                file.write_all(BOM).cannot("write", &path)?;
            }
            let mut writer = write::writer(file, dialect.delimiter);
            let header = layout.names(table);
            writer.write_record(header).cannot("write", &path)?;
            files.push(TableFile {
                table,
                path,
                writer,
            });
        }
        Ok(Tables {
            layout,
            dialect,
            files,
        })
    }
}

impl Writer for Tables<'_> {
    fn add(&mut self, scores: &Scores) -> Result<(), Error> {
        let mut text = String::new();
        let mut record = csv::ByteRecord::new();
        for file in &mut self.files {
            for row in scores.rows(file.table, self.layout) {
                record.clear();
                for cell in &row {
                    self.dialect.spell(cell, &mut text);
                    record.push_field(text.as_bytes());
                }
                file.writer
                    .write_byte_record(&record)
                    .cannot("write", &file.path)?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        for file in &mut self.files {
            file.writer.flush().cannot("write", &file.path)?;
        }
        Ok(())
    }
}
