//! Writes a session's rows as lines of CSV.

use std::io::{self, Write};
use std::ops::Range;

use super::rows::cells;
use super::tracing::pointer;
use super::{Cell, DataRow, DataTable, Layout, Scores, summary};
use crate::base::csv_text;

/// Lines are handed on in blocks of about this size, so that a long table is never held whole.
const BLOCK_BYTES: usize = 256 * 1024;

/// How cells are separated, and how decimals are marked.
#[derive(Clone, Copy)]
pub struct CsvStyle {
    pub delimiter: u8,
    pub has_decimal_comma: bool,
}

impl CsvStyle {
    pub const COMMAS: CsvStyle = CsvStyle {
        delimiter: b',',
        has_decimal_comma: false,
    };

    fn write_cell(self, cell: &Cell, text: &mut String) {
        let start = text.len();
        cell.write(text);
        if self.has_decimal_comma
            && matches!(cell, Cell::Number(_) | Cell::Time(_))
            && let Some(point) = text[start..].find('.')
        {
            text.replace_range(start + point..=start + point, ",");
        }
    }

    fn write_rows<'a>(
        self,
        rows: impl Iterator<Item = DataRow<'a>>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut writer = csv_text::writer(out, self.delimiter);
        // These two buffers are reused for every cell and row, because allocating new ones is slow.
        let mut text = String::new();
        let mut record = csv::ByteRecord::new();
        for row in rows {
            record.clear();
            let mut needs_quotes = false;
            for cell in &row {
                text.clear();
                self.write_cell(cell, &mut text);
                needs_quotes |= matches!(cell, Cell::Text(_)) && csv_text::misleads_guessing(&text);
                record.push_field(text.as_bytes());
            }
            if needs_quotes {
                let out = writer.into_inner().map_err(|cause| cause.into_error())?;
                out.write_all(&csv_text::quoted_row(self.delimiter, &record))?;
                writer = csv_text::writer(out, self.delimiter);
            } else {
                writer.write_byte_record(&record)?;
            }
        }
        writer.flush()
    }

    /// Joins some cells. Returns `None` if any of them needs quotation marks.
    fn join_plainly(self, row: DataRow) -> Option<String> {
        let mut line = Vec::new();
        self.write_rows([row].into_iter(), &mut line).ok()?;
        let line = String::from_utf8(line).ok()?;
        Some(line.strip_suffix("\r\n")?.to_owned()).filter(|line| !line.contains('"'))
    }
}

impl Scores {
    /// Writes the lines of those rows of a table whose indices are in `rows`.
    pub fn write_lines(
        &self,
        table: DataTable,
        rows: Range<usize>,
        layout: &Layout,
        style: CsvStyle,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let joined = |columns| style.join_plainly(cells(layout, columns, self).collect());
        if table == DataTable::Pointer
            && let (Some(before), Some(after)) = (joined(summary::WHO), joined(summary::SESSION))
        {
            return self.write_pointer_lines(rows, [&before, &after], style, out);
        }
        let count = rows.len();
        style.write_rows(self.rows_from(rows.start, table, layout).take(count), out)
    }

    /// pointer.csv can have millions of rows, so the cells about the session are joined only once.
    fn write_pointer_lines(
        &self,
        rows: Range<usize>,
        [before, after]: [&str; 2],
        style: CsvStyle,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let delimiter = char::from(style.delimiter);
        let mut block = String::new();
        for row in self.pointer_rows(rows.start).take(rows.len()) {
            block.push_str(before);
            for column in pointer::COLUMNS {
                block.push(delimiter);
                style.write_cell(&(column.cell)(&row), &mut block);
            }
            block.push(delimiter);
            block.push_str(after);
            block.push_str("\r\n");
            if block.len() >= BLOCK_BYTES {
                out.write_all(block.as_bytes())?;
                block.clear();
            }
        }
        out.write_all(block.as_bytes())
    }
}
