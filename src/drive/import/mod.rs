//! Moves that were recorded elsewhere, played through the same rules. One bad row, and nothing is
//! stored.

mod cells;
mod error;
mod fault;
mod play;
mod problem;
mod rows;
mod spelling;

use std::path::{Path, PathBuf};

pub use error::Error;
use fault::{Cause, Fault, all_or_faults};
use play::play;
use rows::RecordedSession;

use crate::files;
use crate::session::Session;
use crate::store::{self, Recorder, Roster};
use crate::table::{self, Table};

/// What an import has stored, and what the user should know of it.
pub struct FinishedImport {
    /// One for each session.
    pub folders: Vec<PathBuf>,
    /// What was guessed, respelled or left out.
    pub notes: Vec<String>,
}

/// Stores each visit in the table at `path` as a session of `study`, or else stores nothing.
pub fn run(path: &Path, study: &str, data: &Path) -> Result<FinishedImport, Error> {
    let refuse = |faults: Vec<Fault>| Error::Refused {
        table: path.to_owned(),
        faults,
    };
    let bytes = files::read_limited(path, table::MAX_BYTES)?;
    let table =
        table::parse(&bytes, &rows::EXPECTED).map_err(|cause| refuse(vec![cause.into()]))?;
    let mut recorded = rows::read(&table).map_err(refuse)?;

    // The lock is not taken yet: that makes the study's folder, and a bad table must leave none.
    let mut notes = reading_notes(&table);
    notes.extend(spelling::unify(&mut recorded, &Roster::read(data, study)?));
    let played = recorded.iter().map(|session| play(session, study));
    let sessions = all_or_faults(played).map_err(refuse)?;

    store::check_writable(data)?;
    let _lock = Roster::lock(data, study)?;
    // It is read again under the lock, because another program may have stored a visit meanwhile.
    let roster = Roster::read(data, study)?;
    let checks = recorded.iter().map(|session| check_new(&roster, session));
    all_or_faults(checks).map_err(refuse)?;

    let folders = store_all(&sessions, data)?;
    Ok(FinishedImport { folders, notes })
}

/// What was guessed or left out in reading the table.
fn reading_notes(table: &Table) -> Vec<String> {
    let mut notes = table.notes.clone();
    for complaint in &table.unknown {
        notes.push(format!("left out {complaint}"));
    }
    if let Some(note) = numeric_id_note(table) {
        notes.push(note);
    }
    notes.extend(problem::notes(table));
    notes
}

/// Tells of the first ID that may have lost zeros in front, as a number whose format is not known.
fn numeric_id_note(table: &Table) -> Option<String> {
    if !table.lacks_formats {
        return None;
    }
    table.rows.iter().find_map(|row| {
        let id = row.cell("participant_id")?.stored?;
        Some(format!(
            "row {}, column `participant_id`: the ID is the number {id}. \
             If the workbook shows it with zeros in front, import it as .xlsx, which keeps them",
            row.number
        ))
    })
}

/// Refuses a visit that the study already has.
fn check_new(roster: &Roster, recorded: &RecordedSession) -> Result<(), Fault> {
    let Some(earlier) = roster.repeat_of(&recorded.enrolment()) else {
        return Ok(());
    };
    let cause = Cause::AlreadyStored {
        participant: recorded.participant.clone(),
        visit: recorded.visit,
        folder: earlier.folder.clone(),
    };
    Err(Fault::in_row(recorded.row, cause))
}

/// Stores every session or none, because half an import would make the next try look like a repeat.
fn store_all(sessions: &[Session], data: &Path) -> Result<Vec<PathBuf>, store::Error> {
    let mut folders = Vec::new();
    for session in sessions {
        match Recorder::create(data, session, None) {
            Ok(recorder) => folders.push(recorder.folder().to_owned()),
            Err(cause) => {
                let started = session.records()[0].timestamp;
                let half_written = store::name::session_folder(data, session.header(), started);
                folders.push(half_written);
                remove_all(&folders);
                return Err(cause);
            }
        }
    }
    Ok(folders)
}

fn remove_all(folders: &[PathBuf]) {
    for folder in folders {
        store::allow_deletion(folder);
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the folder may never have been made, and the failure to store is reported"
        )]
        let _ = std::fs::remove_dir_all(folder);
    }
}

#[cfg(test)]
mod tests;
