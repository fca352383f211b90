//! Why a file cannot be read as a table.

use super::MEGABYTE;
use super::sheet::{Place, Unusable};
use crate::files::encoding::NOT_TEXT;

/// Why a file cannot be read as a table. Its text leaves it to the caller to name the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    // In any kind of file.
    #[error("it has more than the limit of {limit} rows")]
    TooManyRows { limit: usize },
    #[error("it has more than the limit of {limit} filled cells")]
    TooManyCells { limit: usize },
    #[error("no header row found: it should name columns such as {}", examples.join(", "))]
    NoHeader { examples: Vec<&'static str> },
    #[error("{place}: `{name}` is there twice")]
    RepeatedColumn { place: Place, name: String },
    #[error(
        "{place}: `{text}` stands under no header. \
         Name the column, or quote a value that holds the separator"
    )]
    CellWithoutHeader { place: Place, text: String },

    // In CSV and its relatives.
    #[error("{NOT_TEXT}")]
    NotText,
    #[error("{place}: a quotation mark is opened and never closed")]
    UnclosedQuote { place: Place },
    #[error(
        "{place}: a quotation mark takes the rows below into this cell. \
         Remove it, or close it in the same row. \
         If the cell is meant to have several lines, put a space after each separator in it"
    )]
    RowsInsideQuotes { place: Place },

    // In a workbook.
    #[error("this workbook is damaged or has a password: save it again as .xlsx or CSV")]
    CannotOpenWorkbook(#[source] calamine::Error),
    #[error("this workbook is damaged: {0}")]
    DamagedWorkbook(Box<dyn std::error::Error + Send + Sync>),
    #[error("a sheet holds more than the limit of {} MB", max_bytes / MEGABYTE)]
    SheetTooLarge { max_bytes: u64 },
    #[error("{place}: holds {content}")]
    UnusableCell { place: Place, content: Unusable },
    #[error("the sheets `{first}` and `{second}` both look like the table: join them, or hide one")]
    TwoTables { first: String, second: String },
    #[error(
        "the sheet `{sheet}`, {place}: this looks like more rows of `{table_sheet}`, \
         with no header. Join the two, or hide one"
    )]
    ContinuedOnOtherSheet {
        sheet: String,
        place: Place,
        table_sheet: String,
    },
}
