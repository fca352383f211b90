//! All the session folders of one person, and their deletion.

mod delete;
pub mod error;
mod find;
mod survey;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;

use crate::data::access;
use crate::data::folder::entry::RosterEntry;
use crate::data::roster::{STUDY_LOCK, withdrawn};
use crate::engine::session::event::{Header, Origin};
use crate::files::FileError;
use delete::{check_folder, delete_folder};
use error::WithdrawalError;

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
        access::wait_for_lock(&self.study_folder, STUDY_LOCK)
    }

    /// From now on no export or report takes their sessions, in whichever copy.
    pub fn mark_as_withdrawn(&self) -> Result<(), FileError> {
        withdrawn::mark(&self.study_folder, &self.headers())
    }

    pub fn delete(&self) -> Result<(), WithdrawalError> {
        self.check_deletable()?;
        for folder in &self.folders {
            delete_folder(&folder.path)?;
        }
        Ok(withdrawn::record(&self.study_folder, &self.headers())?)
    }

    fn check_deletable(&self) -> Result<(), WithdrawalError> {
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
