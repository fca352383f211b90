//! Finds the session folders at or below a folder.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::unfinished_import::uncommitted_in;
use crate::data::error::Error;
use crate::data::file_names::{EVENTS, MANIFEST};
use crate::files::draft;

/// How many levels of folders `find_sessions_nearby` looks at.
const NEARBY_DEPTH: usize = 7;

/// Lists every session folder at or below `folder`, sorted by name. The sessions of an unfinished
/// import are left out.
pub fn find_sessions(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut found = search(folder, |entry| !draft::is_draft(entry.path()))?;
    let parents: BTreeSet<&Path> = found.iter().filter_map(|own| own.parent()).collect();
    let uncommitted = BTreeSet::from_iter(parents.into_iter().flat_map(uncommitted_in));
    found.retain(|session| !uncommitted.contains(session));
    Ok(found)
}

/// Lists every session folder, including those that a killed import has left behind. A withdrawal
/// must delete those too.
pub(in crate::data) fn find_every_session(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    search(folder, |_| true)
}

fn search(folder: &Path, is_searched: fn(&DirEntry) -> bool) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    let walk = WalkDir::new(folder_to_search(folder)).follow_links(true);
    for entry in walk.into_iter().filter_entry(is_searched) {
        match entry {
            Ok(entry) if is_part_of_a_session(&entry) => {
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

/// Lists the sessions in a folder that the user has not named, and which may be as large as a home
/// folder. The search therefore goes only a few levels down, follows no links, and skips what it
/// cannot read.
pub(in crate::data) fn find_sessions_nearby(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = WalkDir::new(folder)
        .max_depth(NEARBY_DEPTH)
        .into_iter()
        .flatten();
    let files = entries.filter(is_part_of_a_session);
    files
        .filter_map(|file| Some(file.path().parent()?.to_owned()))
        .collect()
}

fn is_part_of_a_session(entry: &DirEntry) -> bool {
    entry.file_name() == EVENTS || entry.file_name() == MANIFEST
}

/// Returns the only session folder at or below `folder`, and fails if there is none or more than
/// one.
pub(in crate::data) fn find_only_session(folder: &Path) -> Result<PathBuf, Error> {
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

/// Returns the folder to search. If the user named a log file, that is the log's folder.
pub(in crate::data) fn folder_to_search(path: &Path) -> &Path {
    if !path.is_file() || !path.ends_with(EVENTS) {
        return path;
    }
    match path.parent() {
        Some(parent) if parent.is_dir() => parent,
        _ => Path::new("."),
    }
}

/// Whether a failure during a search can be ignored. That is so for a link that is broken or leads
/// in a circle, and for the hidden folders that operating systems keep on every drive.
pub(in crate::data) fn is_harmless(cause: &walkdir::Error) -> bool {
    let is_bad_link = cause
        .io_error()
        .is_none_or(|cause| cause.kind() == ErrorKind::NotFound);
    let name = cause.path().and_then(Path::file_name).unwrap_or_default();
    let name = name.to_string_lossy();
    let is_the_systems = name.starts_with(['.', '$'])
        || ["lost+found", "System Volume Information"].contains(&&*name);
    is_bad_link || is_the_systems
}
