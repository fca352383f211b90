//! Restores a file that another program has changed, and keeps the changed version beside it.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::{fmt, fs};

use crate::files::{FileError, OnPath, free_place_beside, replace, set_aside, write_to_disk};

/// A report that another program had changed or removed a file, and that the file has been
/// restored.
#[derive(Debug)]
pub struct Repair {
    name: OsString,
    /// The name under which the changed version is kept. This is `None` if the file had been
    /// removed.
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

fn name_of(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_owned()
}

/// Renames a changed file that is too large to be copied, for the caller to write it again.
pub(super) fn move_aside(path: &Path) -> Result<Repair, FileError> {
    let aside = free_place_beside(path);
    let kept_as = match fs::rename(path, &aside) {
        Ok(()) => Some(name_of(&aside)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause).cannot("write", path),
    };
    let name = name_of(path);
    Ok(Repair { name, kept_as })
}

/// Makes a file hold `content` again, and keeps the changed version beside it. Returns `None` if
/// the file was unchanged.
pub(in crate::data) fn restore(path: &Path, content: &[u8]) -> Result<Option<Repair>, FileError> {
    let kept_as = match fs::read(path) {
        Ok(found) if found == content => return Ok(None),
        Ok(found) => Some(name_of(&set_aside(path, &found)?)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause).cannot("read", path),
    };
    if cfg!(windows) {
        // Windows does not let a file be replaced while the session holds it open, so the file is
        // overwritten.
        write_to_disk(path, content).cannot("write", path)?;
    } else {
        replace(path, content)?;
    }
    let name = name_of(path);
    Ok(Some(Repair { name, kept_as }))
}
