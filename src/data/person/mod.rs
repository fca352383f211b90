//! Finds all the session folders of one person, and deletes them when that person withdraws.

mod delete;
pub mod error;
mod find;
mod survey;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;

use crate::data::folder::entry::RosterEntry;
use crate::data::roster::{STUDY_LOCK, withdrawn};
use crate::engine::session::event::{Delivery, Header, Origin};
use crate::files::{FileError, wait_for_lock};
use delete::{check_folder, delete_folder};
use error::WithdrawalError;

/// Which person to look for, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct PersonQuery {
    /// A data folder, a study's folder or a session's.
    pub folder: PathBuf,
    /// The participant ID, after any corrections.
    pub id: String,
    /// The origin of the session by which the person was chosen, if they were chosen from a list of
    /// sessions. Withdrawing a participant also deletes the pilots with their ID, but withdrawing a
    /// pilot or a simulation never deletes a participant.
    pub origin: Option<Origin>,
}

/// Somebody's sessions in one study, with every copy that can be found.
#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    /// The participant ID, in the letter case that the person's sessions have.
    pub id: String,
    /// The study folder in which the person's sessions were stored.
    pub study_folder: PathBuf,
    /// The folders in which the window may have kept exports and reports that include the person.
    pub results_folders: Vec<PathBuf>,
    /// The person's session folders. A copy with fewer amendments comes before a copy with more.
    pub folders: Vec<PersonsFolder>,
    /// Sessions that were recorded under this ID by mistake, and so are somebody else's.
    pub mistaken: Vec<PathBuf>,
    /// Sessions whose ID differs from this person's only in letter case. They are not deleted.
    pub alike: Vec<PathBuf>,
    /// If the person is a pilot or a simulation, these are the sessions of a real participant who
    /// has the same ID. They are not deleted.
    pub namesakes: Vec<PathBuf>,
    /// Sessions with the same ID in other folders. They are not copies of this person's sessions
    /// and may be somebody else's, so they are not deleted.
    pub elsewhere: Vec<PathBuf>,
    /// Copies outside the study's folder that cannot be deleted, because they are write-protected
    /// or lie among other files.
    pub undeletable: Vec<PathBuf>,
    /// The folders in which a session of this person continued, but which cannot be found now. If
    /// the path is unknown, the name of the session's own folder is given.
    pub out_of_reach: Vec<PathBuf>,
    /// Whether withdrawals.csv counts the person already, as it does if they have withdrawn on
    /// another computer and that has been collected.
    is_recorded: bool,
}

/// One of a person's session folders.
#[derive(Clone, Debug, PartialEq)]
pub struct PersonsFolder {
    pub path: PathBuf,
    /// The session in the folder. This is `None` if the folder cannot be read, and only its name
    /// shows whose it is.
    pub entry: Option<RosterEntry>,
}

impl Person {
    /// Waits until no other program is adding or deleting a session in the person's study, and
    /// takes the study's lock.
    pub fn lock_study(&self) -> Result<File, FileError> {
        wait_for_lock(&self.study_folder, STUDY_LOCK)
    }

    /// Marks the person's sessions as withdrawn, so that no later export or report uses any copy of
    /// them.
    pub fn mark_as_withdrawn(&self) -> Result<(), FileError> {
        withdrawn::mark(&self.study_folder, &self.headers())
    }

    /// Names the places from which the person's sessions may have been collected.
    pub fn sources(&self) -> BTreeSet<String> {
        let source = |header: &Header| match (header.delivery, &header.id_prefix) {
            (Some(Delivery::Jatos), _) => {
                Some("their results on JATOS, and your downloads of those".into())
            }
            (Some(Delivery::Page), _) => Some("the file that they handed in".into()),
            (_, Some(_)) => Some("their sessions on the study's other computers".into()),
            _ => None,
        };
        self.headers().into_iter().filter_map(source).collect()
    }

    pub fn delete(&self) -> Result<(), WithdrawalError> {
        self.check_deletable()?;
        for folder in &self.folders {
            delete_folder(&folder.path)?;
        }
        if self.is_recorded {
            return Ok(());
        }
        Ok(withdrawn::record(&self.study_folder, &self.headers())?)
    }

    fn check_deletable(&self) -> Result<(), WithdrawalError> {
        // A folder that a killed import had left behind may already have been deleted along with
        // that import's draft.
        for folder in self.folders.iter().filter(|folder| folder.path.exists()) {
            check_folder(&folder.path)?;
        }
        Ok(withdrawn::check_writable(&self.study_folder)?)
    }

    /// Returns one header for each of the person's sessions, taken from the copy whose amendments
    /// count. A participant's sessions come before pilots and simulations.
    fn headers(&self) -> Vec<&Header> {
        let entries = self.folders.iter().rev().flat_map(|folder| &folder.entry);
        let mut headers: Vec<&Header> = entries.map(|entry| &entry.header).collect();
        let mut seen = BTreeSet::new();
        headers.retain(|header| seen.insert(header.session_id));
        headers.sort_by_key(|header| (!header.origin.is_real(), header.visit));
        headers
    }
}
