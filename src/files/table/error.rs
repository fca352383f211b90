//! The errors of reading a table.

use super::sheet::{CellPlace, Unusable};
use crate::files::encoding::NOT_TEXT;

pub const MEGABYTE: u64 = 1_000_000;

/// Why a file cannot be read as a table. The messages do not name the file, so the caller must.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    // Errors in any kind of file.
    #[error("it has more than the limit of {limit} rows")]
    TooManyRows { limit: usize },
    #[error("it has more than the limit of {limit} filled cells")]
    TooManyCells { limit: usize },
    #[error("no header row found: it should name columns such as {}", examples.join(", "))]
    NoHeader { examples: Vec<&'static str> },
    #[error(
        "{place}: the header row names the column `{name}` twice. Remove or rename one of them"
    )]
    RepeatedColumn { place: CellPlace, name: String },
    #[error(
        "{place}: `{text}` is in a column that has no title. \
         Give the column a title, or put quotation marks around a value that contains the separator"
    )]
    CellWithoutHeader { place: CellPlace, text: String },

    // Errors in a text file, such as CSV.
    #[error("{NOT_TEXT}")]
    NotText,
    #[error("{place}: a quotation mark is opened and never closed. Close it, or remove it")]
    UnclosedQuote { place: CellPlace },
    #[error(
        "{place}: a quotation mark takes the rows below into this cell. \
         Remove it, or close it in the same row. \
         If the cell is meant to have several lines, put a space after each separator in it"
    )]
    RowsInsideQuotes { place: CellPlace },

    // Errors in a workbook.
    #[error("this workbook is damaged or has a password: save it again as .xlsx or CSV")]
    CannotOpenWorkbook(#[source] calamine::Error),
    #[error("this workbook is damaged: {0}")]
    DamagedWorkbook(Box<dyn std::error::Error + Send + Sync>),
    #[error("a sheet holds more than the limit of {} MB", max_bytes / MEGABYTE)]
    SheetTooLarge { max_bytes: u64 },
    #[error("{place}: holds {content}")]
    UnusableCell { place: CellPlace, content: Unusable },
    #[error("the sheets `{first}` and `{second}` both look like the table: join them, or hide one")]
    TwoTables { first: String, second: String },
    #[error(
        "the sheet `{sheet}`, {place}: this looks like more rows of `{table_sheet}`, \
         with no header. Join the two, or hide one"
    )]
    ContinuedOnOtherSheet {
        sheet: String,
        place: CellPlace,
        table_sheet: String,
    },
}
