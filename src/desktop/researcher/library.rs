//! The studies that the start screen lists, and where each keeps its data.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::history;
use crate::base::english::sentence;
use crate::data::{self, Roster, name, preferences};
use crate::files::{absolute, resolved};
use crate::study::{self, Protocol, templates};

const MAX_FILES: usize = 200;

/// One path a line, latest first.
const FILES: &str = "recent.txt";

/// A study that can be chosen. The default is free play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    BuiltIn(String),
    File(PathBuf),
}

impl Default for Choice {
    fn default() -> Choice {
        Choice::BuiltIn(templates::DEFAULT.name.into())
    }
}

impl Choice {
    pub fn name(&self) -> String {
        match self {
            _ if *self == Choice::default() => "Free play".to_owned(),
            Choice::BuiltIn(name) => sentence(&name.replace('-', " ")),
            Choice::File(path) => path.file_stem().unwrap_or_default().display().to_string(),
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

    pub fn load(&self) -> Result<Protocol, study::Error> {
        match self {
            Choice::BuiltIn(name) => Protocol::built_in(templates::find(name)?),
            Choice::File(path) => data::load_protocol(path),
        }
    }

    /// `asked_for` overrides the folder that the study was last used with, and the file's own.
    pub fn data_folder(&self, protocol: &Protocol, asked_for: Option<PathBuf>) -> PathBuf {
        let named = asked_for.or_else(|| history::data_folder(self, protocol));
        working_folder().join(protocol.data_folder(named.as_deref()))
    }

    /// Makes it the study that was last used, with its usual data folder. One that was asked for
    /// with `--data` is never remembered.
    pub fn remember(&self, protocol: &Protocol) {
        history::remember(self, protocol, &self.data_folder(protocol, None));
    }
}

/// Free play, and then by name each file that has been opened and each design that has been run.
/// It looks at none of the files, since they may be on a drive that does not answer.
pub fn choices() -> Vec<Choice> {
    let is_design =
        |study: &Choice| matches!(study, Choice::BuiltIn(_)) && *study != Choice::default();
    let mut choices: Vec<Choice> = files().into_iter().map(Choice::File).collect();
    choices.extend(history::studies().filter(is_design));
    choices.sort_by_key(|choice| (choice.name().to_lowercase(), choice.summary()));
    choices.insert(0, Choice::default());
    choices
}

pub fn add(path: &Path) {
    let mut paths = files();
    paths.retain(|other| other != path);
    paths.insert(0, path.to_owned());
    paths.truncate(MAX_FILES);
    write_files(&paths);
}

pub fn remove(path: &Path) {
    let mut paths = files();
    paths.retain(|other| other != path);
    write_files(&paths);
    history::mark_removed(&Choice::File(path.to_owned()));
}

/// Lists a session file that is run from a terminal. `data` is its data folder, unless that was
/// named for this run only.
pub fn remember_use(file: &Path, protocol: &Protocol, data: Option<&Path>) {
    let file = as_listed(file);
    add(&file);
    let choice = Choice::File(file);
    match data {
        Some(data) => history::remember(&choice, protocol, data),
        None => choice.remember(protocol),
    }
}

/// Refuses a data folder that would be the study's second, as when it is run from another working
/// folder.
pub fn check_data_folder(file: &Path, protocol: &Protocol, data: &Path) -> Result<(), data::Error> {
    let Some(usual) = history::data_folder(&Choice::File(as_listed(file)), protocol) else {
        return Ok(());
    };
    if resolved(&usual) == resolved(data) {
        return Ok(());
    }
    let roster = Roster::read(&usual, &protocol.study)?;
    if roster
        .entries
        .iter()
        .any(|entry| entry.header.origin.counts())
    {
        return Err(data::Error::StudyElsewhere {
            there: name::study_folder(&usual, &protocol.study),
            here: name::study_folder(&absolute(data), &protocol.study),
        });
    }
    Ok(())
}

/// The path by which a file is known already, however it has been named now.
fn as_listed(file: &Path) -> PathBuf {
    let real = resolved(file);
    let mut listed = history::studies().filter_map(|study| match study {
        Choice::File(path) => Some(path),
        Choice::BuiltIn(_) => None,
    });
    // Only a file by the same name is looked at, since others may be on a drive that hangs.
    let is_same = |path: &PathBuf| path.file_name() == file.file_name() && resolved(path) == real;
    listed.find(is_same).unwrap_or_else(|| {
        // A path through `..` would stop working once the working folder has been deleted.
        let goes_up = file.components().any(|part| part == Component::ParentDir);
        if goes_up {
            real.clone()
        } else {
            absolute(file)
        }
    })
}

fn files() -> Vec<PathBuf> {
    preferences::read(FILES)
        .lines()
        .map(PathBuf::from)
        .collect()
}

fn write_files(paths: &[PathBuf]) {
    let line = |path: &PathBuf| format!("{}\n", path.display());
    preferences::write(FILES, &paths.iter().map(line).collect::<String>());
}

/// Where new studies and data go: the current folder, unless the program was started from an icon
/// and so has none of use.
pub fn working_folder() -> PathBuf {
    if let Ok(current) = std::env::current_dir()
        && current.parent().is_some()
        && data::check_writable(&current).is_ok()
    {
        return current;
    }
    let documents = dirs::document_dir().or(dirs::home_dir());
    documents.unwrap_or_default().join("Hanoi Lab")
}
