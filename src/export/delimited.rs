//! Tables as text.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Writer, output};
use crate::error::{OnPath, Result};
use crate::measure::{Cell, DataTable, Layout, Scores, codebook};
use crate::table::write::{self, BOM};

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

pub struct Tables<'a> {
    layout: &'a Layout,
    dialect: Dialect,
    files: Vec<(DataTable, PathBuf, csv::Writer<BufWriter<File>>)>,
}

impl<'a> Tables<'a> {
    pub fn with_codebook(
        folder: &Path,
        layout: &'a Layout,
        dialect: Dialect,
    ) -> Result<Tables<'a>> {
        output::write(
            &folder.join(codebook::FILE),
            codebook::csv(&layout.codebook(&[]), dialect.delimiter),
        )?;
        Tables::new(
            DataTable::ALL.map(|table| (table, folder.join(table.file_name()))),
            layout,
            dialect,
        )
    }

    pub fn new(
        paths: impl IntoIterator<Item = (DataTable, PathBuf)>,
        layout: &'a Layout,
        dialect: Dialect,
    ) -> Result<Tables<'a>> {
        let open = |(table, path): (DataTable, PathBuf)| {
            let mut file = BufWriter::with_capacity(1 << 18, output::create(&path)?);
            file.write_all(if dialect.has_bom { BOM } else { b"" })
                .cannot("write", &path)?;
            let mut writer = write::writer(file, dialect.delimiter);
            writer
                .write_record(layout.names(table))
                .cannot("write", &path)?;
            Ok((table, path, writer))
        };
        Ok(Tables {
            layout,
            dialect,
            files: paths.into_iter().map(open).collect::<Result<_>>()?,
        })
    }
}

impl Writer for Tables<'_> {
    fn add(&mut self, scores: &Scores) -> Result<()> {
        let (mut text, mut record) = (String::new(), csv::ByteRecord::new());
        for (table, path, writer) in &mut self.files {
            for row in scores.rows(*table, self.layout) {
                record.clear();
                for cell in &row {
                    text.clear();
                    cell.write(&mut text);
                    if self.dialect.has_decimal_comma
                        && matches!(cell, Cell::Number(_) | Cell::Time(_))
                    {
                        text = text.replace('.', ",");
                    }
                    record.push_field(text.as_bytes());
                }
                writer.write_byte_record(&record).cannot("write", path)?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.files
            .iter_mut()
            .try_for_each(|(_, path, writer)| writer.flush().cannot("write", path))
    }
}
