//! stray.csv, which keeps the rows of a copy of the session that went on differently, such as those
//! that a browser sent after its session had been resumed elsewhere.
//!
//! They have the log's columns, but cannot join it, because it has other rows under their numbers.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use crate::data::file_names::STRAY;
use crate::engine::log;
use crate::files::{FileError, OnPath, replace};

/// Adds rows that the file does not have yet. Returns false if it would grow past `max_bytes`.
pub(in crate::data) fn add(
    folder: &Path,
    rows: &[String],
    max_bytes: usize,
) -> Result<bool, FileError> {
    let path = folder.join(STRAY);
    let mut text = match fs::read_to_string(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            String::from_utf8_lossy(&log::header()).into_owned()
        }
        read => read.cannot("read", &path)?,
    };
    let known: HashSet<&str> = text.split_inclusive('\n').collect();
    let new = rows.iter().filter(|row| !known.contains(row.as_str()));
    let new = String::from_iter(new.cloned());
    text += &new;
    let fits = text.len() <= max_bytes;
    if fits && !new.is_empty() {
        replace(&path, text.as_bytes())?;
    }
    Ok(fits)
}

/// How many rows a session's file has.
pub(in crate::data) fn count(folder: &Path) -> usize {
    let reader = csv::Reader::from_path(folder.join(STRAY));
    reader.map_or(0, |reader| reader.into_byte_records().count())
}
