//! Writes the files of an export, with any folders that they need.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use crate::files::{FileError, OnPath, create_parent};

/// Creates a file, and the folders above it.
pub fn create(path: &Path) -> Result<File, FileError> {
    create_parent(path)?;
    File::create(path).cannot("write", path)
}

pub fn bytes(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut file = create(path)?;
    file.write_all(contents.as_ref()).cannot("write", path)
}

pub fn json(path: &Path, value: &serde_json::Value) -> Result<(), FileError> {
    bytes(path, format!("{value:#}\n"))
}
