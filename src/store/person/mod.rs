//! All the session folders of one person, and their deletion.

mod find;

use std::fs;
use std::path::{Path, PathBuf};

use super::{AMENDMENTS, EVENTS, Error, MANIFEST, RosterEntry, file};
use crate::files::{FileError, OnPath};
use crate::session::event::Origin;
use crate::table::write::{self, BOM};
use crate::time::{Timestamp, rfc3339, wall_time};

/// In a study's folder. It says that somebody withdrew, and not who.
const RECORD: &str = "withdrawals.csv";
const RECORD_COLUMNS: [&str; 4] = ["when", "group", "origin", "sessions"];

/// These say whose a folder is. They go last, so that a deletion that fails can be taken up again.
const DELETED_LAST: [&str; 3] = [EVENTS, MANIFEST, AMENDMENTS];

/// Somebody's sessions in one study, with every copy that can be found.
#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    /// As their sessions spell it.
    pub id: String,
    /// The folder that their sessions were stored in.
    pub study_folder: PathBuf,
    /// A copy that has fewer amendments than another comes before it.
    pub folders: Vec<PersonsFolder>,
    /// Sessions that were recorded under this ID by mistake, and so are somebody else's.
    pub mistaken: Vec<PathBuf>,
    /// Sessions whose ID differs from theirs in case alone.
    pub alike: Vec<PathBuf>,
}

/// One folder of theirs.
#[derive(Clone, Debug, PartialEq)]
pub struct PersonsFolder {
    pub path: PathBuf,
    /// `None` for one that cannot be read, and is known by its name alone.
    pub entry: Option<RosterEntry>,
}

impl Person {
    pub fn delete(&self) -> Result<(), Error> {
        for folder in &self.folders {
            check_deletable(&folder.path)?;
        }
        for folder in &self.folders {
            delete_folder(&folder.path)?;
        }
        Ok(self.record()?)
    }

    fn record(&self) -> Result<(), FileError> {
        let entries = self.folders.iter().flat_map(|folder| &folder.entry);
        let mut sessions: Vec<_> = entries.map(|entry| &entry.header).collect();
        sessions.sort_by_key(|header| (header.visit, header.session_id));
        sessions.dedup_by_key(|header| header.session_id);
        let first = sessions.first();
        let row = [
            rfc3339(wall_time()),
            first.map_or(String::new(), |header| write::guard(&header.group).into()),
            first.map_or(String::new(), |header| header.origin.to_string()),
            sessions.len().to_string(),
        ];
        let path = self.study_folder.join(RECORD);
        let mut bytes = if path.exists() {
            fs::read(&path).cannot("read", &path)?
        } else {
            [BOM, &write::rows([RECORD_COLUMNS])].concat()
        };
        if !bytes.ends_with(b"\n") {
            bytes.extend(b"\r\n");
        }
        bytes.extend(write::rows([row]));
        file::replace(&path, &bytes)
    }
}

/// How many participants have withdrawn from a study since a moment. A record that is missing or
/// cannot be read has none.
pub fn withdrawals_since(study_folder: &Path, since: Option<Timestamp>) -> u64 {
    let Ok(reader) = csv::Reader::from_path(study_folder.join(RECORD)) else {
        return 0;
    };
    let is_due = |row: &csv::StringRecord| {
        let when = row.get(0).and_then(|when| when.parse::<Timestamp>().ok());
        let origin = row.get(2).and_then(|origin| origin.parse::<Origin>().ok());
        when > since && origin.map(Origin::cohort) == Some(Origin::Participant)
    };
    reader.into_records().flatten().filter(is_due).count() as u64
}

/// A log may have been copied into any folder, whose other contents must not go with it.
fn check_deletable(folder: &Path) -> Result<(), Error> {
    if file::is_running(folder) {
        return Err(Error::Running(folder.to_owned()));
    }
    let has_folders = files_in(folder)?.iter().any(|path| path.is_dir());
    let is_named_as_one = super::name::id_in_folder_name(folder).is_some();
    if has_folders || !(is_named_as_one || folder.join(MANIFEST).exists()) {
        return Err(Error::MoreThanASession(folder.to_owned()));
    }
    Ok(())
}

fn delete_folder(folder: &Path) -> Result<(), FileError> {
    // Two paths can lead to one folder, which has then gone already.
    if let Ok(real) = folder.canonicalize() {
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

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let entries = fs::read_dir(folder).cannot("read", folder)?;
    let path_of = |entry: std::io::Result<fs::DirEntry>| Ok(entry.cannot("read", folder)?.path());
    entries.map(path_of).collect()
}
