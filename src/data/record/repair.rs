//! Restores a file that another program has changed, and keeps the changed version beside it.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use crate::files::{FileError, OnPath, replace, write_to_disk};

/// A file that another program had touched, and that holds the right bytes again.
#[derive(Debug)]
pub struct Repair {
    name: OsString,
    /// The name under which the changed file is kept. A removed file has none.
    kept_as: Option<OsString>,
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name.display();
        match &self.kept_as {
            Some(side) => write!(
                f,
                "{name} was changed by another program, and has been restored. \
                 The changed file is {}",
                side.display()
            ),
            None => write!(
                f,
                "{name} was removed by another program, and has been restored"
            ),
        }
    }
}

/// Keeps `bytes` as `NAME.aside-N`, and returns that path.
pub fn set_aside(path: &Path, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let numbered = |number: u64| path.with_added_extension(format!("aside-{number}"));
    let mut number = 1;
    while numbered(number).exists() {
        number += 1;
    }
    replace(&numbered(number), bytes)?;
    Ok(numbered(number))
}

/// Makes a file hold `content` again, keeping whatever it held instead. `None` if it was right.
pub(in crate::data) fn restore(path: &Path, content: &[u8]) -> Result<Option<Repair>, FileError> {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_owned();
    let kept_as = match fs::read(path) {
        Ok(found) if found == content => return Ok(None),
        Ok(found) => Some(name_of(&set_aside(path, &found)?)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause).cannot("read", path),
    };
    if cfg!(windows) {
        // There nothing can take the place of a file that the session holds open.
        write_to_disk(path, content).cannot("write", path)?;
    } else {
        replace(path, content)?;
    }
    let name = name_of(path);
    Ok(Some(Repair { name, kept_as }))
}
