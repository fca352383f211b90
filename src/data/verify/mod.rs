//! Checks a session folder against its log.

mod table;

use std::fs;
use std::path::{Path, PathBuf};

use table::Difference;

use super::file_names::{EVENTS, MANIFEST, SEAL};
use super::folder::amendment::Amendment;
use super::folder::seal::Seal;
use super::folder::{copies, media};
use super::{Error, Manifest, Stored, Warning};
use crate::VERSION;
use crate::base::digest::sha256;
use crate::engine::measure::{DataTable, Layout};

/// What checking one session found.
#[derive(Debug, Default)]
pub struct Findings {
    pub faults: Vec<Finding>,
    /// What a cut session or another version of the program explains.
    pub notes: Vec<Finding>,
}

/// One way in which a folder is not as it was written.
#[derive(Debug, thiserror::Error)]
pub enum Finding {
    #[error(transparent)]
    Unreadable(Error),
    #[error(transparent)]
    Log(Warning),
    #[error("{0}")]
    Amended(Amendment),
    #[error("{EVENTS} has been emptied")]
    Emptied,
    #[error("{EVENTS} does not have the SHA-256 that {SEAL} records")]
    WrongHash,
    #[error("{MANIFEST} is another session's")]
    ForeignManifest,
    #[error("{0} is missing, or is not the file that was run")]
    ChangedCopy(String),
    #[error("{name} is missing from {folder}, or is not the file that was run")]
    ChangedMedia { name: String, folder: PathBuf },
    #[error("its pictures and sounds were not checked, because there is no {0}")]
    NoMediaFolder(PathBuf),
    #[error("{} {difference}", table.file_name())]
    ChangedTable {
        table: DataTable,
        difference: Difference,
    },
    #[error("{} {difference}; `hanoi export` rebuilds it from the log", table.file_name())]
    CutTable {
        table: DataTable,
        difference: Difference,
    },
    #[error(
        "{} {difference}; version {writer} wrote it, and version {VERSION} may compute it \
         differently",
        table.file_name()
    )]
    OtherVersionsTable {
        table: DataTable,
        difference: Difference,
        writer: String,
    },
}

pub fn session(folder: &Path) -> Findings {
    let mut findings = Findings::default();
    match Stored::open(folder) {
        Ok(Some(stored)) => {
            findings.check_log(&stored);
            findings.check_copies(&stored);
            findings.check_tables(&stored);
        }
        Ok(None) if folder.join(SEAL).exists() => findings.faults.push(Finding::Emptied),
        Ok(None) => findings.notes.push(Finding::Log(Warning::Empty)),
        Err(cause) => findings.faults.push(Finding::Unreadable(cause)),
    }
    findings
}

impl Findings {
    fn check_log(&mut self, stored: &Stored) {
        self.notes
            .extend(stored.warnings.iter().cloned().map(Finding::Log));
        let amendments = stored.amendments.rows().iter().cloned();
        self.notes.extend(amendments.map(Finding::Amended));
        if matches!(stored.seal, Seal::Broken | Seal::Resaved) {
            self.faults.push(Finding::WrongHash);
        }
    }

    fn check_copies(&mut self, stored: &Stored) {
        let manifest = match Manifest::read(&stored.folder) {
            Ok(manifest) => manifest,
            Err(cause) => return self.faults.push(Finding::Unreadable(cause)),
        };
        if manifest.session.session_id != stored.scores.header.session_id {
            return self.faults.push(Finding::ForeignManifest);
        }
        self.check_media(&stored.folder, &manifest);
        for (name, recorded) in manifest.files {
            let copy = fs::read(stored.folder.join(copies::file_name(&name)));
            if !copy.is_ok_and(|bytes| sha256(&bytes) == recorded) {
                self.faults.push(Finding::ChangedCopy(name));
            }
        }
    }

    fn check_media(&mut self, session: &Path, manifest: &Manifest) {
        let folder = media::folder_of(session);
        // A session's folder is often copied alone, and its data is whole all the same.
        if !manifest.media.is_empty() && !folder.exists() {
            return self.notes.push(Finding::NoMediaFolder(folder));
        }
        for (name, entry) in &manifest.media {
            if media::original(session, name, entry).is_none() {
                self.faults.push(Finding::ChangedMedia {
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
            if was_cut && difference.is_of_length() {
                self.notes.push(Finding::CutTable { table, difference });
            } else if writer != VERSION && difference.is_of_value() {
                let writer = writer.clone();
                self.notes.push(Finding::OtherVersionsTable {
                    table,
                    difference,
                    writer,
                });
            } else {
                self.faults
                    .push(Finding::ChangedTable { table, difference });
            }
        }
    }
}

/// The summary and the seal are written last, so a kill can fall between the log's end and them.
fn was_cut(stored: &Stored) -> bool {
    let has_summary = stored.folder.join(DataTable::Summary.file_name()).exists();
    stored.scores.ending.is_none() || (stored.seal == Seal::Absent && !has_summary)
}
