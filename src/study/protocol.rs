//! A whole study, as its session file describes it.

use std::path::{Path, PathBuf};

use super::source::Source;
use super::{Fault, Group, IdPattern, templates};
use crate::base::keyword::keyword_enum;
use crate::engine::plan::{Pages, Question, Setup};

pub const DEFAULT_DATA: &str = "data";

/// Draws the problems that everybody shares, in a file that has no `seed`.
pub const DEFAULT_SEED: u64 = 0;

/// A whole study: what each group does.
#[derive(Clone, Debug)]
pub struct Protocol {
    pub study: String,
    pub seed: Option<u64>,
    pub data_dir: Option<PathBuf>,
    pub consent: Option<Pages>,
    pub consent_items: Vec<String>,
    pub debrief: Pages,
    /// How many are planned, if the file speaks of visits at all.
    pub visits: Option<u32>,
    pub balance: Balance,
    pub id_pattern: Option<IdPattern>,
    pub fields: Vec<Question>,
    pub groups: Vec<Group>,
    pub block_order: BlockOrder,
    pub setup: Setup,
    pub source: Source,
    /// What the researcher should know, although the file runs.
    pub warnings: Vec<Fault>,
}

keyword_enum! {
    /// How a participant's blocks are ordered.
    BlockOrder { Fixed, Random, Latin }
}

keyword_enum! {
    /// Who holds a place in a group or a Latin square.
    Balance { Started, Completed }
}

impl Protocol {
    /// The folder that was asked for, else the file's own, else `data`.
    pub fn data_folder(&self, asked: Option<&Path>) -> PathBuf {
        let named = asked.or(self.data_dir.as_deref());
        named.unwrap_or(Path::new(DEFAULT_DATA)).to_owned()
    }

    /// Whether it is the built-in session, and no file of anybody's.
    pub fn is_free_play(&self) -> bool {
        self.source.folder.is_none() && self.source.bytes == templates::DEFAULT.text.as_bytes()
    }

    /// The folder that the session file lies in. A built-in one has none.
    pub fn folder(&self) -> Option<PathBuf> {
        Some(self.source.folder.as_ref()?.path.join("."))
    }

    /// The group that people belong to who are stored under this name.
    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.goes_by(name))
    }

    /// The name that a stored group has now. One that the study no longer has keeps its own.
    pub fn present_name<'a>(&'a self, stored: &'a str) -> &'a str {
        self.group(stored).map_or(stored, |group| &group.name)
    }
}
