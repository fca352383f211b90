//! The studies that the start screen lists, and where each keeps its data.

use std::path::{Component, Path, PathBuf};

use super::choice::Choice;
use super::history;
use crate::data::{self, Roster, name, preferences};
use crate::files::{absolute, resolved};
use crate::study::Protocol;

const MAX_FILES: usize = 200;

/// The file that lists the opened session files, one path to a line, latest first.
const FILES: &str = "recent.txt";

/// Returns the data folder that a study uses. `asked_for` overrides both the folder that the study
/// was last used with and the folder that its session file names.
pub fn data_folder(choice: &Choice, protocol: &Protocol, asked_for: Option<PathBuf>) -> PathBuf {
    let named = asked_for.or_else(|| history::data_folder(choice, protocol));
    working_folder().join(protocol.data_folder(named.as_deref()))
}

/// Records a study as the last one used, with its usual data folder. A folder that was asked for
/// with `--data` is never remembered.
pub fn remember(choice: &Choice, protocol: &Protocol) {
    history::remember(choice, protocol, &data_folder(choice, protocol, None));
}

/// Lists the studies for the start screen: free play, and then, by name, each file that has been
/// opened and each design that has been run. No session file is read, because it may be on a drive
/// that does not answer.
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

/// Adds a session file that is run from a terminal to the start screen's list. `data` is its data
/// folder, or `None` if the folder was named for this run only.
pub fn remember_use(file: &Path, protocol: &Protocol, data: Option<&Path>) {
    let file = as_listed(file);
    add(&file);
    let choice = Choice::File(file);
    match data {
        Some(data) => history::remember(&choice, protocol, data),
        None => remember(&choice, protocol),
    }
}

/// Refuses a data folder if the study already has sessions in a different one, as can happen when
/// it is run from another working folder.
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
        .any(|entry| entry.header.origin.is_real())
    {
        return Err(data::Error::Enrol(data::EnrolError::StudyElsewhere {
            there: name::study_folder(&usual, &protocol.study),
            here: name::study_folder(&absolute(data), &protocol.study),
        }));
    }
    Ok(())
}

/// Returns the path under which a file is already listed, even if it has now been reached by
/// another path.
fn as_listed(file: &Path) -> PathBuf {
    let real = resolved(file);
    let mut listed = history::studies().filter_map(|study| match study {
        Choice::File(path) => Some(path),
        Choice::BuiltIn(_) => None,
    });
    // Only listed files with the same name are compared, because others may be on a drive that
    // hangs.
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

/// Returns the folder for new studies and their data. That is the current folder if it is usable. A
/// program that was started from an icon may have no usable current folder, and then uses "Hanoi
/// Lab" in the user's documents.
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
