//! Opens the tables that are to be imported.

use std::path::Path;

use super::error::Error;
use super::fault::Fault;
use super::messages::Messages;
use crate::files;
use crate::files::table::{self, Expected, Table};

/// The limits on the size of any imported table. Each reader adds the columns that it expects.
pub const ANY_LOG: Expected = Expected {
    max_rows: 5_000_000,
    max_bytes: 200_000_000,
    ..Expected::PLAIN
};

/// Reads a table, and adds a note for whatever was guessed or left out. If the file is not a table,
/// this records a fault and returns `None`.
pub fn open(
    file: &Path,
    expected: &Expected,
    messages: &mut Messages,
) -> Result<Option<Table>, Error> {
    let bytes = files::read_limited(file, expected.max_bytes)?;
    let table = match table::parse(&bytes, expected) {
        Ok(table) => table,
        Err(cause) => {
            messages.refuse(file, Fault::of_file(cause.into()));
            return Ok(None);
        }
    };
    for note in &table.warnings {
        messages.note(file, note);
    }
    for unknown in &table.unknown {
        messages.note(file, format_args!("a column was left out: {unknown}"));
    }
    Ok(Some(table))
}
