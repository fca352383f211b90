//! The session files that the start screen offers: recent ones, then those that are built in.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::protocol::{Protocol, templates};
use crate::store;

const MAX_RECENT: usize = 5;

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
            Choice::File(path) => path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
        }
    }

    pub fn summary(&self) -> String {
        match self {
            Choice::BuiltIn(name) => templates::find(name)
                .map_or("", templates::Template::summary)
                .into(),
            Choice::File(path) => path.display().to_string(),
        }
    }

    pub fn load(&self) -> Result<Protocol> {
        match self {
            Choice::BuiltIn(name) => Ok(Protocol::built_in(templates::find(name)?)?),
            Choice::File(path) => Ok(store::load_protocol(path)?),
        }
    }
}

pub fn settings_folder() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("hanoi-lab"))
}

/// One path a line.
fn recent_list() -> Option<PathBuf> {
    Some(settings_folder()?.join("recent.txt"))
}

fn recent() -> Vec<PathBuf> {
    let text = recent_list()
        .and_then(|list| fs::read_to_string(list).ok())
        .unwrap_or_default();
    text.lines()
        .map(PathBuf::from)
        .filter(|path| path.is_file())
        .take(MAX_RECENT)
        .collect()
}

pub fn choices() -> Vec<Choice> {
    recent()
        .into_iter()
        .map(Choice::File)
        .chain(
            templates::ALL
                .iter()
                .map(|template| Choice::BuiltIn(template.name.into())),
        )
        .collect()
}

/// The list is only a convenience, so a home folder that cannot be written is no fault.
pub fn remember(path: &Path) {
    let paths = [path.to_owned()]
        .into_iter()
        .chain(recent().into_iter().filter(|other| other != path));
    let text: String = paths.map(|path| format!("{}\n", path.display())).collect();
    let _ = recent_list().map(|list| {
        list.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&list, text))
    });
}

/// Where copies and data go: the current folder, unless the program was started from an icon, with none of use.
pub fn workplace() -> PathBuf {
    let is_usable =
        |folder: &PathBuf| folder.parent().is_some() && store::check_writable(folder).is_ok();
    let documents = || {
        dirs::document_dir()
            .or(dirs::home_dir())
            .unwrap_or_default()
            .join("Hanoi Lab")
    };
    std::env::current_dir()
        .ok()
        .filter(is_usable)
        .unwrap_or_else(documents)
}
