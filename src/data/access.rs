//! Checks that a data folder can be written.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::files::{FileError, OnPath};

const USE_DATA: &str = "write to the data folder";

/// Checks that a file could be opened for writing, without changing it. A file that does not exist
/// passes the check.
pub(super) fn check_openable(path: &Path) -> Result<(), FileError> {
    match File::options().read(true).write(true).open(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause).cannot("write", path),
        _ => Ok(()),
    }
}

/// Checks that a data folder can be written and has some room, so that a failure shows before a
/// participant starts. The check leaves no file behind.
pub fn check_writable(data: &Path) -> Result<(), FileError> {
    let mut file = scratch_file(data)?;
    file.write_all(&[0; 65_536]).cannot(USE_DATA, data)
}

/// Opens a nameless temporary file in the data folder. If that folder does not exist yet, the file
/// is in the nearest folder above it that does.
pub fn scratch_file(data: &Path) -> Result<File, FileError> {
    let whole = std::path::absolute(data).cannot(USE_DATA, data)?;
    let existing = whole.ancestors().find(|ancestor| ancestor.exists());
    let existing = existing.unwrap_or(&whole);
    if !existing.is_dir() {
        return Err(format!("{} is not a folder", existing.display())).cannot(USE_DATA, data);
    }
    // Only the kind of error is kept. Its full text would name the temporary file, which means
    // nothing to the user.
    tempfile::tempfile_in(existing)
        .map_err(|cause| io::Error::from(cause.kind()))
        .cannot(USE_DATA, data)
}
