//! Describes the table that a caller expects: its columns, and the limits on its size.

use super::error::{Error, MEGABYTE};

/// How many rows at the top of a table are searched for the header row.
pub const TITLE_ROWS: usize = 30;

/// The size limit for a table's file, unless the caller sets another in [`Expected`].
pub const MAX_BYTES: u64 = 10 * MEGABYTE;

/// The limit on a table's filled cells is this number times its limit on rows.
const CELLS_PER_ROW: usize = 50;

/// The columns that a caller is looking for in a table, and the limits on the table's size.
pub struct Expected<'a> {
    /// Every column that the caller understands, with the most typical columns first.
    pub known: &'a [&'static str],
    /// The columns that identify the table in a workbook. A sheet with none of them is not the
    /// table.
    pub essential: &'a [&'static str],
    /// The known columns that are not read, and so may hold anything.
    pub ignored: &'a [&'static str],
    /// The known columns whose numbers may have decimals. Their values show which decimal mark the
    /// table uses.
    pub decimal_columns: &'a [&'static str],
    /// A word that marks extra columns to read. With the prefix `tag`, a column titled `tag_form`
    /// is read under the name `form`.
    pub prefix: Option<&'static str>,
    /// The known columns that accept a workbook's time values, which are read as `h:mm` or
    /// `h:mm:ss.sss`.
    pub time_columns: &'a [&'static str],
    /// What the user has said that some of the table's titles mean.
    pub meanings: &'a [(String, Meaning)],
    /// Whether a table with no known column is read too, so that its titles can be listed.
    pub takes_any_header: bool,
    pub max_rows: usize,
    /// The limit on the size of the file, and also on the total size of the text in a workbook's
    /// sheet.
    pub max_bytes: u64,
}

/// How a column of a table is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Known(&'static str),
    /// The column's cells are kept under its own title.
    Kept,
    LeftOut,
}

/// Reduces a title to its letters and digits, in lower case.
fn bare(title: &str) -> String {
    let signs = title
        .chars()
        .filter(|character| character.is_alphanumeric());
    signs.flat_map(char::to_lowercase).collect()
}

impl Meaning {
    /// Finds what has been said of a title, ignoring letter case, spaces and punctuation.
    pub fn among(meanings: &[(String, Meaning)], title: &str) -> Option<Meaning> {
        let (_, meaning) = meanings.iter().find(|(own, _)| bare(own) == bare(title))?;
        Some(*meaning)
    }
}

impl Expected<'_> {
    /// Default values for the fields that most callers do not set.
    pub const PLAIN: Expected<'static> = Expected {
        known: &[],
        essential: &[],
        ignored: &[],
        decimal_columns: &[],
        prefix: None,
        time_columns: &[],
        meanings: &[],
        takes_any_header: false,
        max_rows: 0,
        max_bytes: MAX_BYTES,
    };

    /// Finds the known column that a title stands for.
    pub fn known_name(&self, title: &str) -> Option<&'static str> {
        match Meaning::among(self.meanings, title) {
            Some(Meaning::Known(name)) => Some(name),
            Some(Meaning::Kept | Meaning::LeftOut) => None,
            None => {
                let title = bare(title);
                let is_it =
                    |name: &&str| name.bytes().filter(|&byte| byte != b'_').eq(title.bytes());
                self.known.iter().copied().find(is_it)
            }
        }
    }

    /// Fails if the counts are over the limits. The readers call this as they go, so that they stop
    /// early on a huge file.
    pub(super) fn check_size(&self, rows: usize, cells: usize) -> Result<(), Error> {
        if rows > self.max_rows + TITLE_ROWS {
            return Err(Error::TooManyRows {
                limit: self.max_rows,
            });
        }
        let max_cells = CELLS_PER_ROW * self.max_rows;
        if cells > max_cells {
            return Err(Error::TooManyCells { limit: max_cells });
        }
        Ok(())
    }
}
