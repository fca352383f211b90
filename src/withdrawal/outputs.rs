//! The exports and reports that were written outside a study's results folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::store::{Person, name, preferences};
use crate::{export, report};

/// Among the user's settings, because an export must not write to the data that it reads.
const FILE: &str = "outputs.json";
const MAX_OUTPUTS: usize = 1000;

/// One export or report that was made on this computer.
#[derive(PartialEq, Serialize, Deserialize)]
struct Output {
    sessions: PathBuf,
    out: PathBuf,
}

/// Latest first. A file that is missing or damaged counts as empty.
fn remembered() -> Vec<Output> {
    serde_json::from_str(&preferences::read(FILE)).unwrap_or_default()
}

/// Notes that the sessions at or below one path have been written to another.
pub fn remember_output(sessions: &Path, out: &Path) {
    let (Ok(sessions), Ok(out)) = (sessions.canonicalize(), out.canonicalize()) else {
        return;
    };
    // A session's own folder has an ID in its name, and this list outlives it.
    let is_of_a_session = |path: &&Path| path.is_file() || name::id_in_folder_name(path).is_some();
    let mut above = sessions.ancestors().skip_while(is_of_a_session);
    let latest = Output {
        sessions: above.next().unwrap_or(&sessions).to_owned(),
        out,
    };
    let mut outputs = remembered();
    outputs.retain(|output| *output != latest);
    outputs.insert(0, latest);
    outputs.truncate(MAX_OUTPUTS);
    // A path that is not Unicode cannot be written, and then the older list stays.
    if let Ok(text) = serde_json::to_string_pretty(&outputs) {
        preferences::write(FILE, &text);
    }
}

/// Those that were made here from any folder above the person's, and any in the study's folder or
/// just beside it.
pub fn that_may_hold(person: &Person) -> Vec<PathBuf> {
    let folders = person.folders.iter();
    let theirs: Vec<PathBuf> = folders
        .flat_map(|folder| folder.path.canonicalize())
        .collect();
    let mut found = BTreeSet::new();
    for Output { sessions, out } in remembered() {
        if out.exists() && theirs.iter().any(|folder| folder.starts_with(&sessions)) {
            found.insert(out);
        }
    }
    let data = person.study_folder.parent().unwrap_or(&person.study_folder);
    for folder in [data, &person.study_folder] {
        // What cannot be read is not known of.
        for entry in WalkDir::new(folder).max_depth(1).into_iter().flatten() {
            let path = entry.path();
            let is_page = path.extension().is_some_and(|ending| ending == "html");
            if export::is_export(path) || (is_page && report::is_report(path)) {
                found.extend(path.canonicalize());
            }
        }
    }
    let results_folders = person.results_folders.iter();
    for results in results_folders.flat_map(|folder| folder.canonicalize()) {
        found.retain(|path| !path.starts_with(&results));
    }
    found.into_iter().collect()
}
