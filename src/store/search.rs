//! Finds session folders.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::{EVENTS, Error, MANIFEST};

/// Every session folder at or below `folder`, in order of name.
pub fn find_sessions(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for entry in WalkDir::new(top_of(folder)).follow_links(true) {
        match entry {
            Ok(entry) if entry.file_name() == EVENTS || entry.file_name() == MANIFEST => {
                found.extend(entry.path().parent().map(Path::to_owned));
            }
            Ok(_) => {}
            Err(cause) if cause.depth() > 0 && is_harmless(&cause) => {}
            Err(cause) => {
                return Err(Error::Search {
                    folder: folder.to_owned(),
                    cause: Arc::new(cause),
                });
            }
        }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

/// For a command that needs exactly one session.
pub(super) fn find_only_session(folder: &Path) -> Result<PathBuf, Error> {
    let found = find_sessions(folder)?;
    let folder = folder.to_owned();
    match &found[..] {
        [] => Err(Error::NotASession(folder)),
        [only] => Ok(only.clone()),
        [first, ..] => Err(Error::SeveralSessions {
            folder,
            count: found.len(),
            first: first.clone(),
        }),
    }
}

/// Somebody who names a log means its session.
fn top_of(path: &Path) -> &Path {
    if !path.is_file() || !path.ends_with(EVENTS) {
        return path;
    }
    match path.parent() {
        Some(parent) if parent.is_dir() => parent,
        _ => Path::new("."),
    }
}

/// A link that leads back up or nowhere, or one of the folders that systems keep on every drive.
fn is_harmless(cause: &walkdir::Error) -> bool {
    let is_bad_link = cause
        .io_error()
        .is_none_or(|cause| cause.kind() == ErrorKind::NotFound);
    let name = cause.path().and_then(Path::file_name).unwrap_or_default();
    let name = name.to_string_lossy();
    let is_the_systems = name.starts_with(['.', '$'])
        || ["lost+found", "System Volume Information"].contains(&&*name);
    is_bad_link || is_the_systems
}
