//! The session files that the start screen offers: recent ones, then those that are built in.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::protocol::{self, Protocol, templates};
use crate::store;
use crate::store::preferences;

const MAX_RECENT: usize = 5;

/// One path a line.
const RECENT_FILE: &str = "recent.txt";

/// A study that can be chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    BuiltIn(String),
    File(PathBuf),
}

impl Choice {
    pub fn name(&self) -> String {
        match self {
            Choice::BuiltIn(name) => name.clone(),
            Choice::File(path) => path.file_name().unwrap_or_default().display().to_string(),
        }
    }

    pub fn summary(&self) -> String {
        match self {
            Choice::BuiltIn(name) => match templates::find(name) {
                Ok(template) => template.summary().to_owned(),
                // Loading it fails too, and says why.
                Err(_) => String::new(),
            },
            Choice::File(path) => path.display().to_string(),
        }
    }

    pub fn load(&self) -> Result<Protocol, protocol::Error> {
        match self {
            Choice::BuiltIn(name) => Protocol::built_in(templates::find(name)?),
            Choice::File(path) => store::load_protocol(path),
        }
    }
}

pub fn choices() -> Vec<Choice> {
    let built_in = templates::ALL
        .iter()
        .map(|template| Choice::BuiltIn(template.name.into()));
    recent()
        .into_iter()
        .map(Choice::File)
        .chain(built_in)
        .collect()
}

/// Puts a file first among the recent ones.
pub fn remember(path: &Path) {
    let mut paths = recent();
    paths.retain(|other| other != path);
    paths.insert(0, path.to_owned());
    let lines: String = paths
        .iter()
        .map(|path| format!("{}\n", path.display()))
        .collect();
    preferences::write(RECENT_FILE, &lines);
}

fn recent() -> Vec<PathBuf> {
    preferences::read(RECENT_FILE)
        .lines()
        .map(PathBuf::from)
        .filter(|path| path.is_file())
        .take(MAX_RECENT)
        .collect()
}

/// Where copies and data go: the current folder, unless the program was started from an icon and
/// so has none of use.
pub fn working_folder() -> PathBuf {
    if let Ok(current) = std::env::current_dir()
        && current.parent().is_some()
        && store::check_writable(&current).is_ok()
    {
        return current;
    }
    let documents = dirs::document_dir().or(dirs::home_dir());
    documents.unwrap_or_default().join("Hanoi Lab")
}
