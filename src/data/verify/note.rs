//! What verification reports about a session that does not make the session fail.

use std::path::PathBuf;

use super::table::TableDifference;
use crate::VERSION;
use crate::data::Warning;
use crate::data::folder::amendment::Amendment;
use crate::engine::measure::DataTable;

/// One piece of information about a session's folder.
#[derive(Debug, thiserror::Error)]
pub enum Note {
    #[error(transparent)]
    Warning(Warning),
    #[error("{0}")]
    Amended(Amendment),
    #[error("{0}")]
    OfServer(String),
    #[error("the session's pictures and sounds were not checked, because there is no {0}")]
    NoMediaFolder(PathBuf),
    #[error("{} {difference}; `hanoi export` rebuilds it from the log", table.file_name())]
    CutTable {
        table: DataTable,
        difference: TableDifference,
    },
    #[error(
        "{} {difference}; version {writer} wrote it, and version {VERSION} may compute it \
         differently",
        table.file_name()
    )]
    OtherVersionsTable {
        table: DataTable,
        difference: TableDifference,
        writer: String,
    },
}
