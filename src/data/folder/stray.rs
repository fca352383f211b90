//! stray.csv, which keeps the rows of a copy of the session that went on differently, such as those
//! that a browser sent after its session had been resumed elsewhere.
//!
//! They have the log's columns, but cannot join it, because it has other rows under their numbers.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use crate::data::file_names::{EVENTS, STRAY};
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

/// Lists those of some rows that a session's log does not have.
pub(in crate::data) fn not_in_log(folder: &Path, rows: &str) -> Vec<String> {
    let log = fs::read_to_string(folder.join(EVENTS)).unwrap_or_default();
    let known: HashSet<&str> = log.split_inclusive('\n').collect();
    let others = rows
        .split_inclusive('\n')
        .filter(|row| !known.contains(row));
    others.map(String::from).collect()
}

/// Removes the rows that the log has too, as it does once their copy of the session has replaced it.
pub(in crate::data) fn drop_logged(folder: &Path) -> Result<(), FileError> {
    let path = folder.join(STRAY);
    let text = match fs::read_to_string(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        read => read.cannot("read", &path)?,
    };
    let (header, rows) = text.split_once('\n').unwrap_or_default();
    let kept = not_in_log(folder, rows).concat();
    if kept != rows {
        replace(&path, format!("{header}\n{kept}").as_bytes())?;
    }
    Ok(())
}

/// How many rows a session's file has.
pub(in crate::data) fn count(folder: &Path) -> usize {
    let reader = csv::Reader::from_path(folder.join(STRAY));
    reader.map_or(0, |reader| reader.into_byte_records().count())
}
