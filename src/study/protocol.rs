//! A whole study, as its session file describes it.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use super::source::Source;
use super::{Fault, Station, templates};
use crate::engine::blueprint::Blueprint;

pub const DEFAULT_DATA: &str = "data";

/// A whole study, read from its session file and checked. It dereferences to its blueprint.
#[derive(Clone, Debug)]
pub struct Protocol {
    pub blueprint: Blueprint,
    pub data_dir: Option<PathBuf>,
    /// The station whose folder holds the session file, if it is in one.
    pub station: Option<Station>,
    pub source: Source,
    /// Things that may be wrong with the session file, although it runs.
    pub warnings: Vec<Fault>,
}

impl Deref for Protocol {
    type Target = Blueprint;

    fn deref(&self) -> &Blueprint {
        &self.blueprint
    }
}

impl Protocol {
    /// The folder to store sessions in: the one that the user asked for, else the session file's
    /// `data_dir`, else `data`.
    pub fn data_folder(&self, asked: Option<&Path>) -> PathBuf {
        let named = asked.or(self.data_dir.as_deref());
        named.unwrap_or(Path::new(DEFAULT_DATA)).to_owned()
    }

    /// Whether this is the built-in default session, rather than a session file on disk.
    pub fn is_free_play(&self) -> bool {
        self.source.folder.is_none() && self.source.bytes == templates::DEFAULT.text.as_bytes()
    }

    /// The folder that holds the session file. A built-in session file has none.
    pub fn folder(&self) -> Option<PathBuf> {
        Some(self.source.folder.as_ref()?.path.join("."))
    }
}
