//! Why a file or a folder is not collected.

use std::io;
use std::path::{Path, PathBuf};

use zip::result::ZipError;

use crate::data::receive::RowFault;
use crate::data::{Error, verify};
use crate::engine::log::{NewerFormat, PieceFault};
use crate::files::FileError;

/// The greatest size of one file of a session.
pub const MAX_FILE_BYTES: u64 = 50_000_000;

/// What is wrong with a file or a folder. Each message follows its name.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is larger than the limit of {} MB", MAX_FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("this zip archive cannot be read. {}", advice_on(.0))]
    DamagedArchive(#[from] ZipError),
    #[error("this archive {0}. If you trust it, unpack it yourself and collect the folder")]
    OversizeArchive(String),
    #[error("this archive has a path that leads outside it: {0:.80?}")]
    EscapingPath(String),
    #[error("only zip archives are opened. Unpack this one, and collect the folder")]
    OtherArchive,
    #[error("this is not the text that the page saved. Ask for the file itself")]
    NotAsSaved,
    #[error("the rows in its line {0} are left out, because {1}. Ask for the file again")]
    Piece(usize, PieceFault),
    #[error("this session has no {0}")]
    LacksFile(&'static str),
    #[error("its session.json is damaged: {0}")]
    DamagedManifest(serde_json::Error),
    #[error(transparent)]
    Newer(#[from] NewerFormat),
    #[error(
        "its rows after row {0} are left out, because row {next} is missing. From JATOS, export all \
         results, also those of runs that failed or were reloaded",
        next = .0 + 1
    )]
    Gap(usize),
    #[error("it has two different versions of row {0}")]
    TwoVersionsOfRow(u64),
    #[error("its first row is not one that a package of this study writes")]
    ForeignStart,
    #[error(
        "it was played with a version of the study that is neither the present one nor in {0}. \
         Collect it with the session file and that folder from the computer that packaged it"
    )]
    UnknownVersion(PathBuf),
    #[error(transparent)]
    Rows(#[from] RowFault),
    /// The message has been freed of the name of the draft folder, which means nothing to the user.
    #[error("{0}")]
    Faulty(String),
    #[error(transparent)]
    Stored(#[from] Error),
}

fn advice_on(cause: &ZipError) -> String {
    match cause {
        ZipError::InvalidArchive(_) => "It is damaged or cut off, so fetch it again".into(),
        other => format!("Unpack it yourself, and collect the folder ({other})"),
    }
}

impl From<FileError> for Refusal {
    fn from(cause: FileError) -> Refusal {
        Refusal::Stored(cause.into())
    }
}

impl Refusal {
    pub fn of_draft(fault: &verify::Fault, draft: &Path) -> Refusal {
        let prefix = draft.join("").display().to_string();
        Refusal::Faulty(fault.to_string().replace(&prefix, ""))
    }
}
