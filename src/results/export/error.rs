//! Why a data set cannot be exported.

use std::path::PathBuf;

use crate::data;
use crate::engine::measure::DataTable;
use crate::files::FileError;

/// A failure of an export.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    DataSet(#[from] data::DataSetError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(
        "{0} exists, and was not written by an export or has been edited since. Move it, or \
         export to another folder"
    )]
    NotOurs(PathBuf),
    #[error(
        "{found} holds IDs, which would be shared along with a de-identified export in {folder}. \
         Export to another folder"
    )]
    BesideIds { found: PathBuf, folder: PathBuf },
    #[error("{0} holds a de-identified export: write the export with IDs to another folder")]
    BesideDeidentified(PathBuf),
    #[error("`{table}` has more than Excel's {limit} rows")]
    TooManyRows { table: DataTable, limit: usize },
}

impl Error {
    /// Whether the error is caused by the user's arguments or files, and not by the computer.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Error::DataSet(cause) => cause.is_bad_input(),
            Error::File(_) => false,
            Error::NotOurs(_)
            | Error::BesideIds { .. }
            | Error::BesideDeidentified(_)
            | Error::TooManyRows { .. } => true,
        }
    }
}
