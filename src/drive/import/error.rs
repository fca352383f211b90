//! Why a table was not imported.

use std::path::{Path, PathBuf};

use super::fault::Fault;
use crate::files::{FileError, ReadError};
use crate::store;

/// Faults beyond so many are only counted.
const MAX_FAULTS_SHOWN: usize = 30;

/// A failure of an import, after which nothing is stored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("nothing was imported\n{}", list(table, faults))]
    Refused { table: PathBuf, faults: Vec<Fault> },
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Error {
    /// Whether the user's call or file is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::Unreadable(_) | Error::Refused { .. } => true,
            Error::Store(cause) => cause.is_bad_input(),
            Error::File(_) => false,
        }
    }
}

fn list(table: &Path, faults: &[Fault]) -> String {
    let mut lines = Vec::new();
    for fault in faults.iter().take(MAX_FAULTS_SHOWN) {
        lines.push(format!("{}, {fault}", table.display()));
    }
    if faults.len() > MAX_FAULTS_SHOWN {
        lines.push(format!("and {} more", faults.len() - MAX_FAULTS_SHOWN));
    }
    lines.join("\n")
}
