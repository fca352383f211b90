//! What a study's folder keeps about people who have withdrawn: one row in withdrawals.csv for each
//! person, and one empty file, called a mark, in the folder `withdrawn` for each session.
//!
//! A mark's name has two parts. One is a hash of the session's UUID, by which a backup of the
//! session is recognised. The other is a number below 1000 that is derived from the participant ID,
//! and keeps that ID from being offered again. If a study's IDs are numbered, that number reveals
//! which ID has withdrawn, but so does the gap in the IDs. Marks are separate files so that copying
//! one study folder onto another keeps the marks of both.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use uuid::Uuid;

use crate::base::csv_text::{self, BOM};
use crate::base::digest::sha256;
use crate::base::random::Random;
use crate::base::time::{Timestamp, rfc3339};
use crate::data::system::wall_time;
use crate::data::{access, name};
use crate::engine::session::event::{Header, Origin};
use crate::files::{FileError, OnPath, absolute, create_parent, files_in, replace};

pub const MARKS: &str = "withdrawn";
pub const RECORD: &str = "withdrawals.csv";
const RECORD_COLUMNS: [&str; 4] = ["when", "group", "origin", "sessions"];
const ID_NUMBERS: usize = 1000;

/// The withdrawals that are recorded in some study folders. A record that is missing or cannot be
/// read counts as empty.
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

    /// Lists every folder that may hold the record of withdrawals for some sessions, given each
    /// session's parent folder and study. A backup often lies beside the study's folder, and not
    /// inside it.
    pub fn folders_around<'a>(parents: BTreeSet<(&'a Path, &'a str)>) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::new();
        for (parent, study) in parents {
            for above in absolute(&parent.join(".")).ancestors() {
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

    /// Counts the marks that may belong to this participant ID. About one other ID in a thousand
    /// has the same marks.
    pub fn marks_of(&self, origin: Origin, id: &str) -> usize {
        let number = id_number(origin, id);
        let marks = self.marks.iter();
        marks.filter(|mark| mark.id_number == number).count()
    }

    /// How many sessions have been marked.
    pub fn count(&self) -> usize {
        self.marks.len()
    }

    /// When the latest withdrawal was made, if that is known.
    pub fn latest(&self) -> Option<Timestamp> {
        self.rows.iter().map(|row| row.when).max()
    }

    /// Whether each mark is accounted for by a row of withdrawals.csv.
    pub fn has_recorded_all(&self) -> bool {
        sessions_in(&self.rows) >= self.marks.len()
    }

    /// Counts the sessions that were withdrawn without leaving a mark, as all were before data
    /// format 3.
    pub fn unmarked(&self) -> usize {
        sessions_in(&self.rows).saturating_sub(self.marks.len())
    }

    /// Returns an upper limit on how many participants have withdrawn without leaving a mark since
    /// the given time.
    pub fn unmarked_since(&self, since: Option<Timestamp>) -> usize {
        let is_later = |row: &&Row| Some(row.when) > since && row.origin.is_real();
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

fn sessions_in<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    let sessions = rows.into_iter().map(|row| row.sessions);
    sessions.fold(0, usize::saturating_add)
}

fn id_number(origin: Origin, id: &str) -> usize {
    let whom = [origin.cohort().into(), &*id.to_lowercase()];
    Random::new(0, &whom).below(ID_NUMBERS)
}

fn session_hash(session_id: Uuid) -> String {
    format!("{:.24}", sha256(session_id.as_bytes()))
}

/// Checks that a withdrawal could be recorded. This must be known before deleting, because
/// afterwards nothing is left to make the record from.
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

/// Adds one person's row to withdrawals.csv. The row has the group of the first of their sessions.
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
    add_rows(study_folder, &csv_text::rows([row]))
}

/// Takes over the marks and the rows of withdrawals.csv that another computer's study folder has.
pub fn merge(study_folder: &Path, marks: &[String], record: &[u8]) -> Result<(), FileError> {
    let unmarked_before = Withdrawn::read([study_folder]).unmarked();
    let folder = study_folder.join(MARKS);
    for mark in marks.iter().filter_map(|name| Mark::read(name.as_ref())) {
        let path = folder.join(format!("{}-{}", mark.id_number, mark.session_hash));
        if mark
            .session_hash
            .bytes()
            .all(|byte| byte.is_ascii_hexdigit())
            && !path.exists()
        {
            create_parent(&path)?;
            File::create(&path).cannot("write", &path)?;
        }
    }
    let own = Withdrawn::read([study_folder]);
    let rows = csv::Reader::from_reader(record).into_records().flatten();
    let rows = Vec::from_iter(rows.filter_map(|cells| Some((Row::read(&cells)?, cells))));
    // Somebody who has been withdrawn on both computers has a row on each, but their marks only
    // once. So rows are taken only for as long as some withdrawn session is in none.
    let unmarked = sessions_in(rows.iter().map(|(row, _)| row)).saturating_sub(marks.len());
    let all = own
        .marks
        .len()
        .saturating_add(unmarked.max(unmarked_before));
    let mut recorded = sessions_in(&own.rows);
    let mut new = Vec::new();
    for (row, cells) in rows {
        if recorded < all && own.rows.iter().all(|own| own.when != row.when) {
            recorded = recorded.saturating_add(row.sessions);
            let guarded = |cell| csv_text::guard(csv_text::unguard(cell)).into_owned();
            new.extend(csv_text::rows([Vec::from_iter(cells.iter().map(guarded))]));
        }
    }
    if new.is_empty() {
        return Ok(());
    }
    add_rows(study_folder, &new)
}

/// Does the same for another study folder on this computer.
pub fn merge_folder(study_folder: &Path, other: &Path) -> Result<(), FileError> {
    let marks = files_in(&other.join(MARKS)).unwrap_or_default();
    let names = marks
        .iter()
        .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    let record = fs::read(other.join(RECORD)).unwrap_or_default();
    merge(study_folder, &Vec::from_iter(names), &record)
}

/// Whether one of these marks is that of this session.
pub fn is_among(marks: &[String], session_id: Uuid) -> bool {
    let hash = session_hash(session_id);
    marks.iter().any(|mark| mark.ends_with(&hash))
}

fn add_rows(study_folder: &Path, rows: &[u8]) -> Result<(), FileError> {
    let path = study_folder.join(RECORD);
    let mut bytes = if path.exists() {
        fs::read(&path).cannot("read", &path)?
    } else {
        [BOM, &csv_text::rows([RECORD_COLUMNS])].concat()
    };
    if !bytes.ends_with(b"\n") {
        bytes.extend(b"\r\n");
    }
    bytes.extend(rows);
    replace(&path, &bytes)
}
