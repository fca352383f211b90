//! All the session folders of one person, and their deletion.

mod find;
mod survey;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{
    AMENDMENTS, EVENTS, Error, MANIFEST, RosterEntry, STUDY_LOCK, copies, file, name, withdrawn,
};
use crate::engine::session::event::{Header, Origin};
use crate::files::{FileError, OnPath, allow_deletion, files_in};

/// These say whose a folder is. They go last, so that a deletion that fails can be taken up again.
const DELETED_LAST: [&str; 3] = [EVENTS, MANIFEST, AMENDMENTS];

/// Whom to look for, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Sought {
    /// A data folder, a study's folder or a session's.
    pub folder: PathBuf,
    /// The corrected one.
    pub id: String,
    /// That of the session by which they were chosen, if they were. A participant's pilots go with
    /// them, but a pilot or a simulation never takes a participant along.
    pub origin: Option<Origin>,
}

/// Somebody's sessions in one study, with every copy that can be found.
#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    /// As their sessions spell it.
    pub id: String,
    /// The folder that their sessions were stored in.
    pub study_folder: PathBuf,
    /// Wherever the window may have kept results that hold them.
    pub results_folders: Vec<PathBuf>,
    /// A copy that has fewer amendments than another comes before it.
    pub folders: Vec<PersonsFolder>,
    /// Sessions that were recorded under this ID by mistake, and so are somebody else's.
    pub mistaken: Vec<PathBuf>,
    /// Sessions whose ID differs from theirs in case alone.
    pub alike: Vec<PathBuf>,
    /// If they are a pilot or a simulation, the sessions of a participant who has the same ID.
    pub namesakes: Vec<PathBuf>,
    /// Sessions under their ID in other folders, which are no copies and may be somebody else's.
    pub elsewhere: Vec<PathBuf>,
    /// Copies outside the study that cannot be written to, or that lie among other files.
    pub undeletable: Vec<PathBuf>,
    /// Where a session of theirs went on, if it cannot be found there. A folder that is not known
    /// has the session's own name.
    pub out_of_reach: Vec<PathBuf>,
}

/// One folder of theirs.
#[derive(Clone, Debug, PartialEq)]
pub struct PersonsFolder {
    pub path: PathBuf,
    /// `None` for one that cannot be read, and is known by its name alone.
    pub entry: Option<RosterEntry>,
}

impl Person {
    /// Returns once no other program is deleting or adding a session in their study.
    pub fn lock_study(&self) -> Result<File, FileError> {
        file::wait_for_lock(&self.study_folder, STUDY_LOCK)
    }

    /// From now on no export or report takes their sessions, in whichever copy.
    pub fn mark_as_withdrawn(&self) -> Result<(), FileError> {
        withdrawn::mark(&self.study_folder, &self.headers())
    }

    pub fn delete(&self) -> Result<(), Error> {
        self.check_deletable()?;
        for folder in &self.folders {
            delete_folder(&folder.path)?;
        }
        Ok(withdrawn::record(&self.study_folder, &self.headers())?)
    }

    fn check_deletable(&self) -> Result<(), Error> {
        // One that a killed import has left may have gone with that import's draft.
        for folder in self.folders.iter().filter(|folder| folder.path.exists()) {
            check_folder(&folder.path)?;
        }
        Ok(withdrawn::check_writable(&self.study_folder)?)
    }

    /// One for each session, from its most amended copy. Those of a participant come first.
    fn headers(&self) -> Vec<&Header> {
        let entries = self.folders.iter().rev().flat_map(|folder| &folder.entry);
        let mut headers: Vec<&Header> = entries.map(|entry| &entry.header).collect();
        let mut seen = BTreeSet::new();
        headers.retain(|header| seen.insert(header.session_id));
        headers.sort_by_key(|header| (!header.origin.counts(), header.visit));
        headers
    }
}

/// A log may have been copied into any folder, whose other contents must not go with it.
fn check_folder(folder: &Path) -> Result<(), Error> {
    if file::is_running(folder) {
        return Err(Error::Running(folder.to_owned()));
    }
    // Whatever has been filed under a session's name is about that person.
    let is_named_as_one = name::id_in_folder_name(folder).is_some();
    let own_files = copies::own_files(folder);
    let is_stranger =
        |path: &PathBuf| path.is_dir() || !(is_named_as_one || own_files.contains(path));
    match files_in(folder)?.into_iter().filter(is_stranger).min() {
        Some(stranger) => Err(Error::MoreThanASession {
            folder: folder.to_owned(),
            stranger,
        }),
        None => Ok(()),
    }
}

fn delete_folder(folder: &Path) -> Result<(), FileError> {
    // Two paths can lead to one folder, which has then gone already.
    if let Ok(real) = folder.canonicalize() {
        allow_deletion(&real);
        let mut files = files_in(&real)?;
        files.sort_by_key(|path| DELETED_LAST.iter().position(|name| path.ends_with(name)));
        for path in files {
            fs::remove_file(&path).cannot("delete", &path)?;
        }
        fs::remove_dir(&real).cannot("delete", &real)?;
    }
    // A link to it has the ID in its name too.
    if folder.is_symlink() {
        fs::remove_dir_all(folder).cannot("delete", folder)?;
    }
    Ok(())
}
