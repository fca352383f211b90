//! Finds session folders, and the study's folder above them.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{EVENTS, Error, MANIFEST, RosterEntry, batch, name};
use crate::files::{draft, files_in};

/// How many levels of folders `find_sessions_within_reach` looks at.
const REACH: usize = 7;

/// Every session folder at or below `folder`, in order of name, but for those of an import that has
/// not finished.
pub fn find_sessions(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut found = search(folder, |entry| !draft::is_draft(entry.path()))?;
    let holders: BTreeSet<&Path> = found.iter().filter_map(|own| own.parent()).collect();
    let uncommitted = BTreeSet::from_iter(holders.into_iter().flat_map(batch::uncommitted_in));
    found.retain(|session| !uncommitted.contains(session));
    Ok(found)
}

/// The session folders with those that a killed import has left, which a withdrawal must delete too.
pub(super) fn find_every_session(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    search(folder, |_| true)
}

fn search(folder: &Path, is_searched: fn(&DirEntry) -> bool) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    let walk = WalkDir::new(top_of(folder)).follow_links(true);
    for entry in walk.into_iter().filter_entry(is_searched) {
        match entry {
            Ok(entry) if is_of_a_session(&entry) => {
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

/// The sessions in a folder that nobody has named. It may be as large as a home folder, so the
/// search stays near its top, follows no link and passes over what it cannot read.
pub(super) fn find_sessions_within_reach(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = WalkDir::new(folder).max_depth(REACH).into_iter().flatten();
    let files = entries.filter(is_of_a_session);
    files
        .filter_map(|file| Some(file.path().parent()?.to_owned()))
        .collect()
}

fn is_of_a_session(entry: &DirEntry) -> bool {
    entry.file_name() == EVENTS || entry.file_name() == MANIFEST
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

/// The folders above these sessions that have their study's name.
pub(super) fn folders_named_for<'a>(sessions: &[&'a RosterEntry]) -> BTreeSet<&'a Path> {
    let mut named = BTreeSet::new();
    for session in sessions {
        let study = name::safe(&session.header.study);
        let above = session.folder.ancestors().skip(1);
        let is_in_draft = |folder: &Path| folder.ancestors().any(draft::is_draft);
        named.extend(above.filter(|folder| folder.ends_with(&study) && !is_in_draft(folder)));
    }
    named
}

/// Another computer's sessions may lie deep within it, even in a folder of the same name. One
/// further up by that name, with no sessions of its own, is the researcher's whole project.
pub(super) fn study_folder_of(sessions: &[&RosterEntry]) -> PathBuf {
    let mut named = Vec::from_iter(folders_named_for(sessions));
    named.sort_by_key(|folder| folder.components().count());
    let outermost = named.iter().find(|folder| has_sessions_of_its_own(folder));
    // If it has been renamed, it is simply the one that holds them.
    let holder = sessions.first().and_then(|session| session.folder.parent());
    let folder = outermost.or(named.last()).copied().or(holder);
    folder.map(PathBuf::from).unwrap_or_default()
}

fn has_sessions_of_its_own(folder: &Path) -> bool {
    let is_session = |path: &PathBuf| name::id_in_folder_name(path).is_some();
    files_in(folder).is_ok_and(|paths| paths.iter().any(is_session))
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
