//! The reasons why a session fails verification.

use std::path::PathBuf;

use super::table::TableDifference;
use crate::data::Error;
use crate::data::file_names::{EVENTS, MANIFEST, SEAL};
use crate::engine::measure::DataTable;
use crate::engine::session::PlanFault;

/// One thing that is wrong in a session's folder.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Unreadable(Error),
    #[error("{EVENTS} has been emptied since the session ended")]
    Emptied,
    #[error("{EVENTS} does not have the SHA-256 that {SEAL} records")]
    WrongHash,
    #[error("{MANIFEST} belongs to another session than {EVENTS} does")]
    ForeignManifest,
    #[error("{EVENTS}, {0}")]
    NotAsPlanned(PlanFault),
    #[error("{0} is missing, or is not the file that was run")]
    ChangedCopy(String),
    #[error("{name} is missing from {folder}, or is not the file that was run")]
    ChangedMedia { name: String, folder: PathBuf },
    #[error("{} {difference}", table.file_name())]
    ChangedTable {
        table: DataTable,
        difference: TableDifference,
    },
}
