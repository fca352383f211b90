//! A whole study, as its session file describes it.

use std::path::{Path, PathBuf};

use super::online::Online;
use super::source::Source;
use super::{Fault, Group, IdPattern, templates};
use crate::base::keyword::keyword_enum;
use crate::engine::plan::{Pages, Question, Setup};

pub const DEFAULT_DATA: &str = "data";

/// The seed of the generated problems that all participants share, if the session file has no
/// `seed`.
pub const DEFAULT_SEED: u64 = 0;

/// A whole study, read from its session file and checked. `Protocol::plan` draws one participant's
/// plan from it.
#[derive(Clone, Debug)]
pub struct Protocol {
    pub study: String,
    pub seed: Option<u64>,
    pub data_dir: Option<PathBuf>,
    pub consent: Option<Pages>,
    pub consent_items: Vec<String>,
    pub debrief: Pages,
    /// How many visits are planned. `None` means that the session file does not mention visits.
    pub visits: Option<u32>,
    pub balance: Balance,
    pub id_pattern: Option<IdPattern>,
    pub fields: Vec<Question>,
    pub groups: Vec<Group>,
    pub block_order: BlockOrder,
    pub setup: Setup,
    pub online: Online,
    pub source: Source,
    /// Things that may be wrong with the session file, although it runs.
    pub warnings: Vec<Fault>,
}

keyword_enum! {
    /// How a participant's blocks are ordered.
    BlockOrder { Fixed, Random, Latin }
}

keyword_enum! {
    /// Which participants count when groups and Latin squares are balanced: all who started, or
    /// only those who completed the study.
    Balance { Started, Completed }
}

impl Protocol {
    /// Names each part of the study that needs equipment which a browser cannot reach.
    pub fn parts_for_the_lab(&self) -> Vec<&'static str> {
        let markers = &self.setup.markers;
        let parts = [
            (markers.serial.is_some(), "markers on a serial port"),
            (markers.lsl.is_some(), "markers in an LSL stream"),
            (markers.photodiode.is_some(), "the patch for a photodiode"),
            (markers.scanner_key.is_some(), "the pulses of a scanner"),
        ];
        let used = parts.into_iter().filter(|&(is_used, _)| is_used);
        used.map(|(_, part)| part).collect()
    }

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

    /// Finds the group that has this name, or that had it earlier.
    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.goes_by(name))
    }

    /// The present name of the group that a session was stored under. If the study no longer has
    /// that group, the stored name is returned.
    pub fn present_name<'a>(&'a self, stored: &'a str) -> &'a str {
        self.group(stored).map_or(stored, |group| &group.name)
    }
}
