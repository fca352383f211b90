//! All the session folders of one person, and their deletion.

mod find;
mod survey;

use std::fs;
use std::path::{Path, PathBuf};

use super::{AMENDMENTS, EVENTS, Error, MANIFEST, RosterEntry, copies, file, name};
use crate::files::{FileError, OnPath, files_in, replace};
use crate::session::event::Origin;
use crate::table::write::{self, BOM};
use crate::time::{Timestamp, rfc3339, wall_time};

/// In a study's folder. It says that somebody withdrew, and not who.
const RECORD: &str = "withdrawals.csv";
const RECORD_COLUMNS: [&str; 4] = ["when", "group", "origin", "sessions"];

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
        self.check_deletable()?;
        for folder in &self.folders {
            delete_folder(&folder.path)?;
        }
        Ok(self.record()?)
    }

    fn check_deletable(&self) -> Result<(), Error> {
        for folder in &self.folders {
            check_folder(&folder.path)?;
        }
        // Once they have gone, nothing could say what the record lacks.
        file::check_writable(&self.study_folder)?;
        Ok(file::check_openable(&self.study_folder.join(RECORD))?)
    }

    fn record(&self) -> Result<(), FileError> {
        let entries = self.folders.iter().flat_map(|folder| &folder.entry);
        let mut sessions: Vec<_> = entries.map(|entry| &entry.header).collect();
        sessions.sort_by_key(|header| (!header.origin.counts(), header.visit, header.session_id));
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
        replace(&path, &bytes)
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
        when > since && origin.is_some_and(Origin::counts)
    };
    reader.into_records().flatten().filter(is_due).count() as u64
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
        file::allow_deletion(&real);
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
