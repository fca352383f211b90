//! Checks a session's folder: its log against the rules and the plan, and its other files against
//! the log.

mod fault;
mod note;
mod table;

use std::fs;
use std::path::Path;

pub use fault::Fault;
pub use note::Note;

use super::file_names::SEAL;
use super::folder::seal::Seal;
use super::folder::{copies, media};
use super::{Manifest, Stored, Warning};
use crate::VERSION;
use crate::base::digest::sha256;
use crate::engine::measure::{DataTable, Layout};
use crate::engine::session::check_against_plan;

/// The result of checking one session's folder. The session passes if there are no faults.
#[derive(Debug, Default)]
pub struct Verification {
    pub faults: Vec<Fault>,
    /// Information about the session, and differences that a cut or another version of the program
    /// explains.
    pub notes: Vec<Note>,
}

/// Checks the session in this folder. It changes nothing there.
pub fn session(folder: &Path) -> Verification {
    let mut verification = Verification::default();
    match Stored::open(folder) {
        Ok(Some(opened)) => return stored(&opened),
        Ok(None) if folder.join(SEAL).exists() => verification.faults.push(Fault::Emptied),
        Ok(None) => verification.notes.push(Note::Warning(Warning::Empty)),
        Err(cause) => verification.faults.push(Fault::Unreadable(cause)),
    }
    verification
}

/// Checks a session that has been read.
pub fn stored(stored: &Stored) -> Verification {
    let mut verification = Verification::default();
    verification.check_log(stored);
    verification.check_against_manifest(stored);
    verification.check_tables(stored);
    verification
}

impl Verification {
    fn check_log(&mut self, stored: &Stored) {
        self.notes
            .extend(stored.warnings.iter().cloned().map(Note::Warning));
        let amendments = stored.amendments.rows().iter().cloned();
        self.notes.extend(amendments.map(Note::Amended));
        self.notes.extend(
            stored
                .scores
                .flags_beside_log()
                .into_iter()
                .map(Note::OfServer),
        );
        if matches!(stored.seal, Seal::Broken | Seal::Resaved) {
            self.faults.push(Fault::WrongHash);
        }
    }

    /// Checks the log against the plan in session.json, and the copies against their hashes there.
    fn check_against_manifest(&mut self, stored: &Stored) {
        let manifest = match Manifest::read(&stored.folder) {
            Ok(manifest) => manifest,
            Err(cause) => return self.faults.push(Fault::Unreadable(cause)),
        };
        if manifest.session.session_id != stored.scores.header.session_id {
            return self.faults.push(Fault::ForeignManifest);
        }
        if let Err(fault) = check_against_plan(&manifest.plan, &manifest.session, &stored.records) {
            self.faults.push(Fault::NotAsPlanned(fault));
        }
        self.check_media(&stored.folder, &manifest);
        for (name, recorded) in manifest.files {
            let copy = fs::read(stored.folder.join(copies::file_name(&name)));
            if !copy.is_ok_and(|bytes| sha256(&bytes) == recorded) {
                self.faults.push(Fault::ChangedCopy(name));
            }
        }
    }

    fn check_media(&mut self, session: &Path, manifest: &Manifest) {
        let folder = media::folder_of(session);
        // A session's folder is often copied without the media folder beside it, and its data is
        // still complete.
        if !manifest.media.is_empty() && !folder.exists() {
            return self.notes.push(Note::NoMediaFolder(folder));
        }
        for (name, entry) in &manifest.media {
            if media::original(session, name, entry).is_none() {
                self.faults.push(Fault::ChangedMedia {
                    name: name.clone(),
                    folder: folder.clone(),
                });
            }
        }
    }

    fn check_tables(&mut self, stored: &Stored) {
        let header = &stored.scores.header;
        let writer = &header.program;
        let was_cut = was_cut(stored);
        for table in Layout::of(header).tables() {
            let is_too_new = header.format == 1 && table == DataTable::Answers;
            if is_too_new || (was_cut && table == DataTable::Summary) {
                continue;
            }
            let Err(difference) = table::compare(stored, table) else {
                continue;
            };
            if was_cut && difference.is_in_length() {
                self.notes.push(Note::CutTable { table, difference });
            } else if writer != VERSION && difference.is_in_values() {
                let writer = writer.clone();
                self.notes.push(Note::OtherVersionsTable {
                    table,
                    difference,
                    writer,
                });
            } else {
                self.faults.push(Fault::ChangedTable { table, difference });
            }
        }
    }
}

/// Whether the program stopped before it had written everything. The summary and the seal are
/// written last, so the program can be killed after the log has ended but before they exist.
fn was_cut(stored: &Stored) -> bool {
    let has_summary = stored.folder.join(DataTable::Summary.file_name()).exists();
    stored.scores.ending.is_none() || (stored.seal == Seal::Absent && !has_summary)
}

#[cfg(test)]
mod tests;
