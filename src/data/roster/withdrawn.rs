//! What a study's folder keeps of those who have withdrawn: a row of withdrawals.csv for each
//! person, and an empty file in `withdrawn` for each session.
//!
//! That file is the session's mark. Its name has a hash of the session's UUID, by which a backup is
//! known again, and a number that one ID in a thousand shares, by which the ID is not offered
//! again. Among a study's numbered IDs that number shows which one has gone, as the gap in them does.
//! Folders that are copied onto each other keep the marks of both.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use crate::base::csv_text::{self, BOM};
use crate::base::digest::sha256;
use crate::base::random::Random;
use crate::base::time::{Timestamp, rfc3339, wall_time};
use crate::data::{access, name};
use crate::engine::session::event::{Header, Origin};
use crate::files::{FileError, OnPath, absolute, files_in, replace};

const MARKS: &str = "withdrawn";
const RECORD: &str = "withdrawals.csv";
const RECORD_COLUMNS: [&str; 4] = ["when", "group", "origin", "sessions"];
const ID_NUMBERS: usize = 1000;

/// The withdrawals that some study folders tell of. What is missing or cannot be read tells of none.
#[derive(Clone, Debug, Default)]
pub struct Withdrawn {
    marks: Vec<Mark>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Mark {
    id_number: usize,
    session_hash: String,
}

#[derive(Clone, Debug)]
struct Row {
    when: Timestamp,
    origin: Origin,
    sessions: usize,
}

impl Withdrawn {
    pub fn read<'a>(study_folders: impl IntoIterator<Item = &'a Path>) -> Withdrawn {
        let mut withdrawn = Withdrawn::default();
        for folder in study_folders {
            let files = files_in(&folder.join(MARKS)).unwrap_or_default();
            withdrawn
                .marks
                .extend(files.iter().filter_map(|path| Mark::read(path)));
            if let Ok(reader) = csv::Reader::from_path(folder.join(RECORD)) {
                let records = reader.into_records().flatten();
                withdrawn
                    .rows
                    .extend(records.filter_map(|cells| Row::read(&cells)));
            }
        }
        withdrawn
    }

    /// The folders that may be the study's, for sessions that lie in these folders. A backup is
    /// often beside the study's folder, and not within it.
    pub fn folders_around<'a>(holders: BTreeSet<(&'a Path, &'a str)>) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::new();
        for (holder, study) in holders {
            for above in absolute(&holder.join(".")).ancestors() {
                folders.extend([above.to_owned(), name::study_folder(above, study)]);
            }
        }
        folders
    }

    pub fn has_session(&self, session_id: Uuid) -> bool {
        if self.marks.is_empty() {
            return false;
        }
        let hash = session_hash(session_id);
        self.marks.iter().any(|mark| mark.session_hash == hash)
    }

    /// How many of the marks may be of this ID.
    pub fn marks_of(&self, origin: Origin, id: &str) -> usize {
        let number = id_number(origin, id);
        let marks = self.marks.iter();
        marks.filter(|mark| mark.id_number == number).count()
    }

    /// How many sessions were withdrawn with no mark, as they were before data format 3.
    pub fn unmarked(&self) -> usize {
        let sessions = self.rows.iter().map(|row| row.sessions);
        let all = sessions.fold(0, usize::saturating_add);
        all.saturating_sub(self.marks.len())
    }

    /// At most how many participants have withdrawn with no mark since a moment.
    pub fn unmarked_since(&self, since: Option<Timestamp>) -> usize {
        let is_later = |row: &&Row| Some(row.when) > since && row.origin.counts();
        let later = self.rows.iter().filter(is_later).count();
        later.min(self.unmarked())
    }
}

impl Mark {
    fn read(path: &Path) -> Option<Mark> {
        let (number, hash) = path.file_name()?.to_str()?.split_once('-')?;
        Some(Mark {
            id_number: number.parse().ok()?,
            session_hash: hash.to_owned(),
        })
    }
}

impl Row {
    fn read(cells: &csv::StringRecord) -> Option<Row> {
        Some(Row {
            when: cells.get(0)?.parse().ok()?,
            origin: cells.get(2)?.parse().ok()?,
            sessions: cells.get(3)?.parse().ok()?,
        })
    }
}

fn id_number(origin: Origin, id: &str) -> usize {
    let whom = [origin.cohort().into(), &*id.to_lowercase()];
    Random::new(0, &whom).below(ID_NUMBERS)
}

fn session_hash(session_id: Uuid) -> String {
    format!("{:.24}", sha256(session_id.as_bytes()))
}

/// Once their sessions have gone, nothing could say what the record lacks.
pub fn check_writable(study_folder: &Path) -> Result<(), FileError> {
    access::check_writable(&study_folder.join(MARKS))?;
    access::check_openable(&study_folder.join(RECORD))
}

/// Leaves a mark for each of one person's sessions.
pub fn mark(study_folder: &Path, sessions: &[&Header]) -> Result<(), FileError> {
    let folder = study_folder.join(MARKS);
    fs::create_dir_all(&folder).cannot("create", &folder)?;
    for header in sessions {
        let number = id_number(header.origin, &header.participant_id);
        let path = folder.join(format!("{number}-{}", session_hash(header.session_id)));
        File::create(&path).cannot("write", &path)?;
    }
    Ok(())
}

/// Adds one person's row. The first of their sessions gives their group.
pub fn record(study_folder: &Path, sessions: &[&Header]) -> Result<(), FileError> {
    let first = sessions.first();
    let row = [
        rfc3339(wall_time()),
        first.map_or(String::new(), |header| {
            csv_text::guard(&header.group).into()
        }),
        first.map_or(String::new(), |header| header.origin.to_string()),
        sessions.len().to_string(),
    ];
    let path = study_folder.join(RECORD);
    let mut bytes = if path.exists() {
        fs::read(&path).cannot("read", &path)?
    } else {
        [BOM, &csv_text::rows([RECORD_COLUMNS])].concat()
    };
    if !bytes.ends_with(b"\n") {
        bytes.extend(b"\r\n");
    }
    bytes.extend(csv_text::rows([row]));
    replace(&path, &bytes)
}
