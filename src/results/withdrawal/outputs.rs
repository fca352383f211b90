//! Finds the exports and reports that were written outside a study's results folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::data::{Person, outputs};
use crate::files::{draft, files_in, resolved};
use crate::results::written::{file_list, signature};

/// The files and folders that may hold one person's data, as resolved paths.
pub struct FoundOutputs {
    /// Finished exports and reports, and the key files of de-identified data.
    pub finished: BTreeSet<PathBuf>,
    pub drafts: BTreeSet<PathBuf>,
}

/// Finds the outputs that may hold a person's data. These are the outputs that this computer made
/// from any folder above the person's sessions, and any that lie in the study's folder or beside
/// it.
pub fn that_may_hold(person: &Person) -> FoundOutputs {
    let mut sources = vec![person.study_folder.clone()];
    sources.extend(person.folders.iter().map(|folder| folder.path.clone()));
    let remembered = outputs::made_from(&sources);

    let data = person.study_folder.parent().unwrap_or(&person.study_folder);
    let mut nearby = vec![data.to_owned()];
    for folder in [data, &person.study_folder] {
        // A folder that cannot be read is skipped.
        nearby.extend(files_in(folder).unwrap_or_default());
    }

    // An export's draft lies inside the export's folder, and a report's draft lies beside the
    // report.
    let beside_remembered = remembered.iter().filter_map(|out| out.parent());
    let holders = remembered.iter().chain(&nearby).map(PathBuf::as_path);
    let drafts = holders.chain(beside_remembered).flat_map(draft::drafts_in);
    let existing = remembered.iter().filter(|out| out.exists());
    let finished = existing.chain(nearby.iter().filter(|path| is_output(path)));
    let mut outputs = FoundOutputs {
        finished: finished.map(|path| resolved(path)).collect(),
        drafts: drafts.map(|path| resolved(&path)).collect(),
    };
    for results in person.results_folders.iter().map(|folder| resolved(folder)) {
        outputs.finished.retain(|path| !path.starts_with(&results));
    }
    outputs
}

fn is_output(path: &Path) -> bool {
    let is_page = path.extension().is_some_and(|ending| ending == "html");
    file_list::is_export(path) || (is_page && signature::is_report(path))
}
